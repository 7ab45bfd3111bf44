//! Where a game's network is kept: shipped with the program, in the user's folder, or beside the
//! game's file. The first two are filed by the rules, so a copy of a game finds them under any name.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use include_dir::{Dir, include_dir};

use super::file::ENDING;
use super::{Layout, Network, NetworkError};
use crate::opponent::Weights;
use crate::private::create_folders;
use crate::replace::replace;
use crate::tables::Rules;
use crate::variant::Variant;
use crate::variant::folder::Folder;

/// Each is named `<game>.<id>.net`.
static SHIPPED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/src/opponent/networks");

/// In the user's folder of games.
const FOLDER: &str = "networks";

/// The outcome of looking for a game's network.
#[derive(Default)]
pub struct Found {
    /// Of those that fit, the one that has learned from the most positions.
    pub network: Option<Arc<Network>>,
    /// A sentence for each file that was refused.
    pub refusals: Vec<String>,
}

impl Network {
    pub fn shipped(rules: &Rules) -> Option<Arc<Network>> {
        Network::shipped_for(&Arc::new(Layout::new(rules, &Weights::derived(rules)).ok()?))
    }

    fn shipped_for(layout: &Arc<Layout>) -> Option<Arc<Network>> {
        let ending = format!(".{}", layout.file_name());
        let file = SHIPPED.files().find(|file| file.path().to_string_lossy().ends_with(&ending))?;
        Network::read_for(layout.clone(), file.contents()).ok().map(Arc::new)
    }

    pub fn find(variant: &Variant) -> Found {
        let rules = &variant.rules;
        let Ok(layout) = Layout::new(rules, &Weights::derived(rules)).map(Arc::new) else {
            return Found::default();
        };
        let mut found = Found { network: Network::shipped_for(&layout), refusals: Vec::new() };
        let paths =
            [beside(variant), Network::users_folder().map(|it| it.join(layout.file_name()))];
        for path in paths.into_iter().flatten().filter(|path| path.is_file()) {
            match Network::open_for(layout.clone(), &path) {
                Ok(read)
                    if found.network.as_ref().is_some_and(|it| it.experience > read.experience) => {
                }
                Ok(read) => found.network = Some(read.into()),
                Err(cause) => {
                    found.refusals.push(format!("{} is not used: {cause}", path.display()))
                }
            }
        }
        found
    }

    pub fn open(rules: &Rules, path: &Path) -> Result<Network, NetworkError> {
        Network::open_for(Arc::new(Layout::new(rules, &Weights::derived(rules))?), path)
    }

    fn open_for(layout: Arc<Layout>, path: &Path) -> Result<Network, NetworkError> {
        let file = File::open(path).map_err(NetworkError::Unreadable)?;
        Network::read_for(layout, BufReader::new(file))
    }

    /// Copies the network beside a game's file to the user's folder, if it is the best, since a
    /// stored game does not know its file. Returns a sentence for each file that is not used.
    pub fn take_up(variant: &Variant) -> Vec<String> {
        let Found { network, mut refusals } = Network::find(variant);
        let travelled = beside(variant).and_then(|path| Network::open(&variant.rules, &path).ok());
        if let Some((travelled, folder)) = travelled.zip(Network::users_folder())
            && network.is_some_and(|best| best.experience == travelled.experience)
        {
            let path = folder.join(travelled.file_name());
            let copied =
                create_folders(&folder).and_then(|()| replace(&path, |file| travelled.write(file)));
            refusals.extend(
                copied.err().map(|cause| format!("cannot write {}: {cause}", path.display())),
            );
        }
        refusals
    }

    /// When one of the user's networks was last written.
    pub fn last_change() -> Option<SystemTime> {
        Network::users_folder()?.metadata().ok()?.modified().ok()
    }

    /// Where the user's own networks are.
    pub fn users_folder() -> Option<PathBuf> {
        Folder::user().map(|folder| folder.path().join(FOLDER))
    }

    /// What the name of its file ends with.
    pub fn file_name(&self) -> String {
        self.layout.file_name()
    }
}

impl Layout {
    fn file_name(&self) -> String {
        format!("{:012x}.{ENDING}", self.id >> 16)
    }
}

/// Where a network travels with a game's file.
fn beside(variant: &Variant) -> Option<PathBuf> {
    variant.path.as_ref().map(|path| path.with_extension(ENDING))
}

/// The names of the built-in games that the shipped networks were trained on.
pub(super) fn shipped_games() -> impl Iterator<Item = &'static str> {
    SHIPPED.files().filter_map(|file| Some(file.path().to_str()?.split_once('.')?.0))
}

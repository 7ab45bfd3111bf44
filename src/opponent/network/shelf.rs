//! Where a game's network is kept: shipped with the program, in the user's folder, or beside the
//! game's file. The first two are filed by the rules, so a copy of a game finds them under any name.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::file::ENDING;
use super::key::rules_key;
use super::{Network, NetworkError};
use crate::private::create_folders;
use crate::tables::Rules;
use crate::variant::Variant;
use crate::variant::folder::Folder;

/// Each is named `<game>.<key>.net`.
static SHIPPED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/src/opponent/networks");

/// In the user's folder of games.
const FOLDER: &str = "networks";

/// The outcome of looking for a game's network.
pub struct Found {
    /// Of those that fit, the one that has learned from the most positions.
    pub network: Option<Arc<Network>>,
    /// A sentence for each file that was refused.
    pub refusals: Vec<String>,
    /// Whether it is the one beside the game's file.
    has_travelled: bool,
}

impl Network {
    pub fn shipped(rules: &Rules) -> Option<Arc<Network>> {
        let ending = format!(".{}", Network::file_name(rules));
        let file = SHIPPED.files().find(|file| file.path().to_string_lossy().ends_with(&ending))?;
        Network::read(rules, file.contents()).ok().map(Arc::new)
    }

    pub fn find(variant: &Variant) -> Found {
        let (rules, network) = (&variant.rules, Network::shipped(&variant.rules));
        let mut found = Found { network, refusals: Vec::new(), has_travelled: false };
        let own = Network::users_file(rules);
        let beside = variant.path.as_ref().map(|path| path.with_extension(ENDING));
        for (path, has_travelled) in [(own, false), (beside, true)] {
            let Some(path) = path.filter(|path| path.is_file()) else { continue };
            let most = found.network.as_ref().map(|best| best.experience);
            match Network::open(rules, &path) {
                Ok(read) if Some(read.experience) > most => {
                    (found.network, found.has_travelled) = (Some(read.into()), has_travelled);
                }
                Ok(_) => {}
                Err(cause) => {
                    found.refusals.push(format!("{} is not used: {cause}", path.display()))
                }
            }
        }
        found
    }

    pub fn open(rules: &Rules, path: &Path) -> Result<Network, NetworkError> {
        Network::read(rules, BufReader::new(File::open(path).map_err(NetworkError::Unreadable)?))
    }

    /// Copies the network beside a game's file to the user's folder, if it is the best, since a
    /// stored game does not know its file. Returns a sentence for each file that is not used.
    pub fn take_up(variant: &Variant) -> Vec<String> {
        let Found { network, mut refusals, has_travelled } = Network::find(variant);
        if let Some((network, folder)) = network.zip(Network::users_folder())
            && has_travelled
        {
            let path = folder.join(Network::file_name(&variant.rules));
            let copied = create_folders(&folder).and_then(|()| network.save_copy(&path));
            refusals
                .extend(copied.err().map(|it| format!("cannot write {}: {it}", path.display())));
        }
        refusals
    }

    /// Where the user's own network for some rules is, or would be.
    pub fn users_file(rules: &Rules) -> Option<PathBuf> {
        Network::users_folder().map(|folder| folder.join(Network::file_name(rules)))
    }

    /// Where the user's own networks are.
    pub fn users_folder() -> Option<PathBuf> {
        Folder::user().map(|folder| folder.path().join(FOLDER))
    }

    /// The name there of the network for some rules.
    pub fn file_name(rules: &Rules) -> String {
        format!("{:016x}.{ENDING}", rules_key(rules))
    }
}

/// The names of the built-in games that the shipped networks were trained on.
pub(super) fn shipped_games() -> impl Iterator<Item = &'static str> {
    SHIPPED.files().filter_map(|file| Some(file.path().to_str()?.split_once('.')?.0))
}

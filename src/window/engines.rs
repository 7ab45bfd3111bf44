//! The outside engines that a user has added, which are kept in the settings.

use std::collections::BTreeMap;
use std::path::{self, Path};

use serde::{Deserialize, Serialize};

use super::preferences::Preferences;
use crate::arena::Contestant;
use crate::protocol::{Engine, Protocol};

/// How to start one.
#[derive(Deserialize, Serialize)]
pub struct Entry {
    #[serde(with = "Spoken")]
    protocol: Protocol,
    command: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    options: BTreeMap<String, toml::Value>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Protocol", rename_all = "lowercase")]
enum Spoken {
    Uci,
    Xboard,
}

impl Entry {
    /// A name for the program in a file, and its entry, unless its path is not text.
    pub fn of_file(file: &Path, protocol: Protocol) -> Option<(String, Entry)> {
        let command = shlex::try_quote(path::absolute(file).ok()?.to_str()?).ok()?.into_owned();
        Some((
            file.file_stem()?.to_str()?.to_owned(),
            Entry { protocol, command, options: BTreeMap::new() },
        ))
    }
}

/// Starts the engine that has this name in the settings, as they are now.
pub fn summon(name: &str) -> Result<Box<dyn Contestant>, String> {
    let mut settings = Preferences::read().map_err(|error| error.to_string())?;
    let Entry { protocol, command, options } = settings.engines.remove(name).ok_or(
        "it is not among your engines, so add it or choose another player in the Players menu",
    )?;
    let text = |value: toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let options: Vec<_> = options.into_iter().map(|(name, value)| (name, text(value))).collect();
    Ok(Box::new(Engine::start(protocol, &command, &options).map_err(|error| error.to_string())?))
}

//! The outside engines that a user has added, which are kept in the settings.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{self, Path};

use serde::{Deserialize, Serialize};

use super::{Preferences, file};
use crate::protocol::{Engine, Protocol};
use crate::session::Contestant;

/// How to start one.
#[derive(Deserialize, Serialize)]
struct EngineCommand {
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
    Usi,
    Xboard,
}

/// A name for the program in a file, and its entry in the settings, unless its path is not text.
pub fn entry_for(file: &Path, protocol: Protocol) -> Option<(String, toml::Value)> {
    let command = shlex::try_quote(path::absolute(file).ok()?.to_str()?).ok()?.into_owned();
    let entry = EngineCommand { protocol, command, options: BTreeMap::new() };
    Some((file.file_stem()?.to_str()?.to_owned(), toml::Value::try_from(entry).ok()?))
}

/// As [`start`], to play a side.
pub fn summon(name: &str) -> Result<Box<dyn Contestant>, String> {
    Ok(Box::new(start(name)?))
}

/// Starts the engine that has this name in the settings, as they are now.
pub fn start(name: &str) -> Result<Engine, String> {
    const UNKNOWN: &str =
        "it is not among your engines, so add it in the Players menu, or choose another";
    let (mut settings, fault) = file::load::<Preferences>();
    let entry = settings.engines.remove(name).ok_or(fault.unwrap_or(UNKNOWN.to_owned()))?;
    let EngineCommand { protocol, command, options } = EngineCommand::deserialize(entry)
        .map_err(|error| format!("its entry in window.toml has a fault: {}", error.message()))?;
    let text = |value: toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let options: Vec<_> = options.into_iter().map(|(name, value)| (name, text(value))).collect();
    Engine::start(protocol, &command, &options).map_err(|error| error.to_string())
}

/// An analyst's failure, and what can be done about it.
pub fn with_way_out(failure: impl Display) -> String {
    format!("{failure}. Choose the computer under Advice > Analyse and review by")
}

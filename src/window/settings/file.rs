//! `window.toml`, in the user's settings folder. People edit it too, so a faulty value costs only
//! its own setting, and saving touches only the settings that have changed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};
use toml::{Spanned, Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::private;
use crate::replace::replace;
use crate::text::decode;

/// The settings that can be read, and the first fault in the rest.
pub fn load<T: DeserializeOwned + Default>() -> (T, Option<String>) {
    let Some(path) = path() else { return (T::default(), None) };
    let (settings, fault) = match text_of(&path) {
        Ok(text) => salvage(&text),
        Err(error) => (T::default(), Some(error.to_string())),
    };
    (settings, fault.map(|fault| format!("{}: {fault}", path.display())))
}

/// Writes down how `new` differs from `old`. A file that is not TOML is left for its owner to mend.
pub fn save<T: Serialize>(old: &T, new: &T) -> Result<(), String> {
    let path = path().ok_or("there is no folder for settings")?;
    let write = || {
        let text = amended(&text_of(&path)?, old, new).map_err(io::Error::other)?;
        path.parent().map(private::create_folders).transpose()?;
        replace(&path, |file| file.write_all(text.as_bytes()))?;
        // Some file systems have no modes to change.
        private::restrict(&path).ok();
        io::Result::Ok(())
    };
    write().map_err(|error| format!("{}: {error}", path.display()))
}

fn path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("rankfile").join("window.toml"))
}

fn text_of(path: &Path) -> io::Result<String> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        read => Ok(decode(&read?)),
    }
}

fn salvage<T: DeserializeOwned + Default>(text: &str) -> (T, Option<String>) {
    let (written, mut faults) = DeTable::parse_recoverable(text);
    let read = |table| T::deserialize(Deserializer::from(Spanned::new(0..text.len(), table)));
    let is_sound = |setting: &(_, _)| {
        read(DeTable::from_iter([setting.clone()])).map_err(|fault| faults.push(fault)).is_ok()
    };
    let settings = read(written.into_inner().into_iter().filter(is_sound).collect());
    let fault = faults.first().map(|fault| located(text, fault.span(), fault.message()));
    (settings.unwrap_or_default(), fault)
}

fn amended<T: Serialize>(text: &str, old: &T, new: &T) -> Result<String, String> {
    let mut file = text
        .parse::<DocumentMut>()
        .map_err(|fault| located(text, fault.span(), fault.message()))?;
    let table = |settings| Table::try_from(settings).map_err(|error| error.to_string());
    amend(file.as_table_mut(), &table(old)?, &table(new)?);
    Ok(file.to_string())
}

fn amend(file: &mut dyn TableLike, old: &Table, new: &Table) {
    for gone in old.keys().filter(|&key| !new.contains_key(key)) {
        file.remove(gone);
    }
    for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        if let (Some(Value::Table(old)), Value::Table(new)) = (old.get(key), value) {
            if !file.get(key).is_some_and(Item::is_table_like) {
                file.insert(key, toml_edit::table());
            }
            if let Some(part) = file.get_mut(key).and_then(Item::as_table_like_mut) {
                amend(part, old, new);
            }
        } else if let Ok(mut value) = value.to_string().parse::<toml_edit::Value>() {
            // The comments on a setting belong to its key and its value.
            match file.get_mut(key).and_then(Item::as_value_mut) {
                Some(written) => {
                    value.decor_mut().clone_from(written.decor());
                    *written = value;
                }
                None => drop(file.insert(key, Item::Value(value))),
            }
        }
    }
}

fn located(text: &str, span: Option<std::ops::Range<usize>>, fault: &str) -> String {
    let before = span.and_then(|span| text.get(..span.start)).unwrap_or_default();
    format!("line {}: {fault}", before.matches('\n').count() + 1)
}

#[cfg(test)]
mod tests {
    use super::{amended, salvage};
    use crate::window::settings::Preferences;
    use crate::window::widgets::palette::Theme;

    #[test]
    fn a_faulty_value_costs_only_its_own_setting_and_is_named_by_its_line() {
        for faulty in ["sound = 'loud'", "sound = "] {
            let text = format!("\u{feff}glide = false\r\n{faulty}\r\ntheme = 'dark'\r\n");
            let (read, fault) = salvage::<Preferences>(&text);
            assert_eq!(
                (read.glide, read.sound, read.theme),
                (false, true, Theme::Dark),
                "{faulty}"
            );
            assert!(fault.unwrap().starts_with("line 2: "), "{faulty}");
        }
    }

    #[test]
    fn saving_keeps_comments_faulty_values_and_what_a_later_version_wrote() {
        let text =
            "# Mine\nsound = true # for now\nglide = 3\nnovel = 1\n\n[engines.a]\ncommand = 'a'\n";
        let (old, _) = salvage::<Preferences>(text);
        let mut new = old.clone();
        new.sound = false;
        new.chequered.insert("shogi".to_owned(), true);
        let wanted = text.replace("true", "false") + "\n[chequered]\nshogi = true\n";
        assert_eq!(amended(text, &old, &new), Ok(wanted));
    }

    #[test]
    fn a_file_that_is_not_toml_is_not_written_over() {
        let usual = Preferences::default();
        assert!(amended("[engines.a\n", &usual, &usual).unwrap_err().starts_with("line 1: "));
    }
}

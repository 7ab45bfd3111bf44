//! Finding the comments of a game file, which TOML keeps in the space round keys and values.

use toml_edit::{Decor, DocumentMut, Item, RawString, TableLike, Value};

pub fn in_document(document: &DocumentMut) -> Vec<String> {
    [in_item(document.as_item()), in_space(Some(document.trailing()))].concat()
}

pub fn in_item(item: &Item) -> Vec<String> {
    match item {
        Item::None => Vec::new(),
        Item::Value(value) => [in_decor(value.decor()), inside(value)].concat(),
        Item::Table(table) => [in_decor(table.decor()), in_entries(table)].concat(),
        Item::ArrayOfTables(_) => {
            (0..).map_while(|index: usize| item.get(index)).flat_map(in_item).collect()
        }
    }
}

/// Those between a list's or a table's brackets.
pub fn inside(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => {
            let within = items.iter().flat_map(|item| [in_decor(item.decor()), inside(item)]);
            within.flatten().chain(in_space(Some(items.trailing()))).collect()
        }
        Value::InlineTable(table) => [in_entries(table), in_space(Some(table.trailing()))].concat(),
        _ => Vec::new(),
    }
}

pub fn in_decor(decor: &Decor) -> Vec<String> {
    [in_space(decor.prefix()), in_space(decor.suffix())].concat()
}

fn in_entries(table: &dyn TableLike) -> Vec<String> {
    let entries = table.iter().filter_map(|(key, _)| table.get_key_value(key));
    entries.flat_map(|(key, item)| [in_decor(key.leaf_decor()), in_item(item)]).flatten().collect()
}

fn in_space(space: Option<&RawString>) -> Vec<String> {
    let lines = space.and_then(RawString::as_str).unwrap_or_default().lines().map(str::trim);
    lines.filter(|line| line.starts_with('#')).map(str::to_owned).collect()
}

/// Adds comments at the end of the file, which is where those go whose line is no more.
pub fn append(document: &mut DocumentMut, comments: impl IntoIterator<Item = String>) {
    let present = in_document(document);
    let lost = comments.into_iter().filter(|comment| !present.contains(comment));
    let lost: String = lost.map(|comment| comment + "\n").collect();
    if !lost.is_empty() {
        let ending = document.trailing().as_str().unwrap_or_default().to_owned();
        document.set_trailing(format!("{ending}\n{lost}"));
    }
}

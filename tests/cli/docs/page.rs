//! A page of Markdown: its code blocks, its links and its headings.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

pub struct Block {
    pub language: String,
    pub text: String,
    /// The last game file that the prose before it names.
    pub file: Option<String>,
}

/// The README, and every page under docs/.
pub fn pages() -> Vec<Page> {
    let (mut pages, mut folders) =
        (vec![Page::read("README.md")], vec![Path::new(ROOT).join("docs")]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted() {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending == "md") {
                pages.push(Page::read(path));
            }
        }
    }
    pages
}

impl Page {
    /// By its path from the root of the project.
    pub fn read(path: impl AsRef<Path>) -> Page {
        let path = Path::new(ROOT).join(path);
        Page { text: fs::read_to_string(&path).unwrap(), path }
    }

    pub fn name(&self) -> impl std::fmt::Display {
        self.path.strip_prefix(ROOT).unwrap_or(&self.path).display()
    }

    fn events(&self) -> impl Iterator<Item = Event<'_>> {
        TextMergeStream::new(Parser::new_ext(&self.text, Options::ENABLE_TABLES))
    }

    pub fn blocks(&self) -> Vec<Block> {
        let (mut blocks, mut file) = (Vec::new(), None);
        for events in self.events().tuple_windows() {
            match events {
                (Event::Code(name), _) if name.ends_with(".toml") && !name.contains(['/', ' ']) => {
                    file = Some(name.to_string())
                }
                (Event::Start(Tag::CodeBlock(kind)), Event::Text(text)) => {
                    let language = match kind {
                        CodeBlockKind::Fenced(language) => language.to_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                    blocks.push(Block { language, text: text.to_string(), file: file.clone() });
                }
                _ => {}
            }
        }
        blocks
    }

    /// The links and pictures, in Markdown or HTML, that lead to nothing in the project.
    pub fn dead_links(&self) -> Vec<String> {
        let links = self.events().flat_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                vec![dest_url.to_string()]
            }
            Event::Html(html) | Event::InlineHtml(html) => (html.split('"').tuples())
                .filter(|(before, _)| before.ends_with("src=") || before.ends_with("href="))
                .map(|(_, link)| link.to_owned())
                .collect(),
            _ => Vec::new(),
        });
        links.filter(|link| !link.contains("://") && !self.reaches(link)).collect()
    }

    fn reaches(&self, link: &str) -> bool {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { self.path.clone() } else { self.path.with_file_name(file) };
        path.exists() && (anchor.is_empty() || Page::read(path).anchors().contains(&anchor.into()))
    }

    /// Each heading as GitHub names it.
    fn anchors(&self) -> Vec<String> {
        let (mut anchors, mut words) = (Vec::new(), String::new());
        for event in self.events() {
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Text(text) | Event::Code(text) => words += &text.to_lowercase(),
                Event::End(TagEnd::Heading(_)) => {
                    words.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                    anchors.push(words.replace(' ', "-"));
                }
                _ => {}
            }
        }
        anchors
    }
}

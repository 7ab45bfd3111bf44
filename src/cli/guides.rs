//! The commands that describe the others, to a shell and to `man`.

use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Cli;
use super::{Out, Result};

pub fn completions(shell: Shell, out: Out) -> Result {
    // The generator panics if it cannot write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "rankfile", &mut script);
    Ok(out.write_all(&script)?)
}

pub fn manual(folder: &Path) -> Result {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|cause| format!("cannot write in {}: {cause}", folder.display()).into())
}

//! The manual says what the program does.

use itertools::Itertools;

use crate::harness::{Desk, assert_has};

const COMMANDS: &str = include_str!("../../docs/commands.md");
const CSV: &str = include_str!("../../docs/csv.md");
const SQL: &str = include_str!("../../docs/sql.md");

fn examples<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    let examples =
        blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect_vec();
    assert!(!examples.is_empty());
    examples
}

#[test]
fn every_example_command_runs() {
    let desk = Desk::empty();
    for line in examples(COMMANDS, "sh").into_iter().flat_map(str::lines) {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line.replacen("rankfile", "\"$0\"", 1), env!("CARGO_BIN_EXE_rankfile")]);
        crate::harness::succeeded(
            shell.env("RANKFILE_DB", &desk.db).current_dir(desk.folder.path()).output().unwrap(),
        );
    }
}

#[test]
fn every_example_query_runs_in_the_stock_shell() {
    let desk = Desk::chess();
    for example in examples(SQL, "sql") {
        desk.sql(&format!("\n{example}"));
        assert_eq!(desk.warnings("show"), "", "{example}");
    }
}

#[test]
fn the_example_trigger_answers_once_however_many_moves_a_command_plays() {
    for (command, plies) in [("move e4 e5 Nf3 Nc6", 5), ("move e4 e5 Nf3", 3)] {
        let desk = Desk::chess();
        desk.sql(examples(SQL, "sql").into_iter().find(|sql| sql.contains("greedy")).unwrap());
        desk.run(command);
        desk.run("show");
        assert_eq!(desk.log().split(' ').count(), plies, "{command}");
    }
}

#[test]
fn every_command_and_csv_column_is_described() {
    let desk = Desk::empty();
    let help = desk.run("--help");
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands = commands.filter(|&command| command != "help").collect_vec();
    assert!(commands.contains(&"perft"));
    commands.iter().for_each(|command| assert_has(COMMANDS, &format!("| `{command}")));
    desk.run("export csv").split(',').for_each(|column| assert_has(CSV, &format!("`{column}`")));
}

#[test]
fn every_table_has_the_columns_that_the_manual_gives() {
    let desk = Desk::chess();
    let tables = SQL
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once(")`")?.0.split_once('('));
    let tables = tables.filter(|&(table, _)| table != "board").collect_vec();
    assert!(tables.len() > 10);
    for (table, columns) in tables {
        assert_eq!(
            desk.sql(&format!("SELECT group_concat(name, ', ') FROM pragma_table_info('{table}')")),
            columns
        );
    }
}

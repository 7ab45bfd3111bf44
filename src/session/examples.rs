//! Queries to start from. They are the cookbook's, so that the two cannot differ.

const COOKBOOK: &str = include_str!("../../docs/cookbook.md");

/// A query's title and SQL. It only reads, and it runs in every game.
pub type Example = (&'static str, &'static str);

/// Each of the cookbook's headings, with the queries under it.
pub fn example_groups() -> impl Iterator<Item = (&'static str, impl Iterator<Item = Example>)> {
    let example = |recipe: &'static str| {
        let (_, rest) = recipe.split_once("```sql")?;
        Some((recipe.lines().next()?, rest.split_once("```")?.0.trim()))
    };
    COOKBOOK.split("\n## ").skip(1).filter_map(move |group| {
        Some((group.lines().next()?, group.split("\n### ").skip(1).filter_map(example)))
    })
}

pub fn example_queries() -> impl Iterator<Item = Example> {
    example_groups().flat_map(|(_, examples)| examples)
}

//! Queries to start from. They are the cookbook's, so that the two cannot differ.

const COOKBOOK: &str = include_str!("../../docs/cookbook.md");

/// Each query's title and SQL. They only read, and they run in every game.
pub fn example_queries() -> impl Iterator<Item = (&'static str, &'static str)> {
    COOKBOOK.split("\n### ").skip(1).filter_map(|recipe| {
        let (_, rest) = recipe.split_once("```sql")?;
        Some((recipe.lines().next()?, rest.split_once("```")?.0.trim()))
    })
}

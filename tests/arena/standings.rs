//! Scores and their intervals.

use rankfile::internal::arena::{Standing, elo};

fn standing(won: usize, drawn: usize, lost: usize) -> Standing {
    let mut standing = Standing::default();
    (0..won).for_each(|_| standing.add(1, 1, true));
    (0..drawn).for_each(|_| standing.add(1, 2, false));
    (0..lost).for_each(|_| standing.add(0, 1, true));
    standing
}

#[test]
fn a_draw_is_half_a_point_and_narrows_the_interval() {
    let (sharp, dull) = (standing(60, 0, 40), standing(30, 60, 10));
    assert_eq!((sharp.score(), dull.score()), (0.6, 0.6));
    assert!(sharp.interval().start() < dull.interval().start());
    assert!(sharp.interval().end() > dull.interval().end());
}

#[test]
fn a_clean_sweep_is_not_a_certainty() {
    let (low, high) = standing(10, 0, 0).interval().into_inner();
    assert_eq!((format!("{low:.2}"), high), ("0.68".to_owned(), 1.0));
    assert!(standing(0, 10, 0).interval().contains(&0.6));
}

#[test]
fn the_interval_holds_the_true_score_in_about_95_matches_of_100() {
    let mut random = fastrand::Rng::with_seed(1);
    for (win, draw, games) in [(0.35, 0.3, 200), (0.85, 0.1, 200), (0.6, 0.0, 40)] {
        let mut holds = |_: &usize| {
            let rolls: Vec<f64> = (0..games).map(|_| random.f64()).collect();
            let below = |limit: f64| rolls.iter().filter(|&&roll| roll < limit).count();
            let (won, unbeaten) = (below(win), below(win + draw));
            standing(won, unbeaten - won, games - unbeaten).interval().contains(&(win + draw / 2.0))
        };
        let held = (0..2000).filter(&mut holds).count();
        assert!((1860..=1950).contains(&held), "{held} of 2000 at {win} and {draw}");
    }
}

#[test]
fn ten_to_one_is_400_elo() {
    assert_eq!(
        [0.5, 10.0 / 11.0, 1.0 / 11.0].map(|score| elo(score).round()),
        [0.0, 400.0, -400.0]
    );
}

//! Alpha-beta search to a given depth, with a narrow window for every move after the first.

use smallvec::SmallVec;

use super::hash_table::{HashEntry, Tag};
use super::history::{Filing, bonus};
use super::ordering::{Class, Ranked, Wanted};
use super::pruning::{self, Outlook};
use super::{Estimate, Halt, MAX_PLY, Node, Search, Searched};
use crate::opponent::score::{self, Bound, INFINITE, MAX_EVAL, WIN};
use crate::rules::Move;

/// From this depth it is worth asking whether the remembered move is the only good one.
const SINGULAR_DEPTH: i32 = 6;
/// A move that is better than all others by this much more is followed two plies further.
const VERY_SINGULAR: i32 = 20;
/// How many ways out of danger a bystander is given. With none, it would seem to wait to be taken.
const BYSTANDERS_ESCAPES: usize = 2;

/// What trying the other moves says of the remembered one.
enum Singularity {
    /// It is to be followed so many plies further, or fewer.
    Extension(i32),
    /// Another reaches beta too, with this score, so the position need not be searched.
    Cut(i32),
}

impl Search<'_> {
    pub(super) fn alpha_beta(&mut self, mut node: Node) -> Searched {
        // Step 1. A check is followed a ply further. At the horizon, quiescence.
        let (in_check, is_second_look) =
            (self.is_in_check(), self.frames[node.ply].excluded.is_some());
        let may_extend = !is_second_look && node.ply as i32 <= 2 * self.root_depth;
        node.depth = node.depth.max(0) + i32::from(in_check && may_extend);
        if node.depth == 0 || node.ply >= MAX_PLY * 3 / 4 {
            return self.quiesce(Node { depth: 0, ..node }, in_check);
        }
        self.budget.visit()?;
        self.frames[node.ply].line.clear();

        // Step 2. The game may be over, or a quicker win known than any from here.
        if node.ply > 0
            && let Some(score) = self.ending(node)
        {
            return Ok(score);
        }
        let quickest_win = WIN - node.ply as i32;
        if quickest_win <= node.alpha {
            return Ok(quickest_win);
        }
        if -quickest_win >= node.beta {
            return Ok(-quickest_win);
        }

        if self.rules.is_random(self.position.side_to_move()) {
            return self.chance(node);
        }

        // Step 3. The position may have been searched before. If not, it is seldom an important one.
        let known = self.table.get(self.key(), node.ply);
        if let Some(entry) = known.filter(|_| node.is_narrow() && !is_second_look)
            && entry.settles(node.depth, node.alpha, node.beta)
        {
            return Ok(entry.score);
        }
        let remembered = known.and_then(|entry| entry.best).filter(|_| !is_second_look);
        let should_have_a_move = node.expects_cut || !node.is_narrow();
        if remembered.is_none() && should_have_a_move && node.depth >= 4 && !is_second_look {
            node.depth -= 1;
        }

        // Step 4. It may be so good that the other side would never allow it.
        let outlook = self.outlook(node, in_check, known);
        if self.is_bystander() {
            return self.react(node, outlook);
        }
        if !is_second_look && let Some(score) = self.stands_above_beta(node, outlook)? {
            return Ok(score);
        }

        // Step 5. Try the moves, the likeliest first. Far below alpha only captures and checks are
        // tried, unless the mover has so few pieces that it might have no move at all.
        self.judge.network.iter_mut().for_each(|network| network.prepare(&self.position));
        self.frames[node.ply + 1].killer = None;
        self.frames[node.ply + 2].cuts = 0;
        self.queue_moves(node.ply, Wanted::All, remembered);
        let futile = pruning::futility(node, outlook)
            .filter(|_| self.has_commoners(self.position.side_to_move(), 2));
        if futile.is_some() {
            self.frames[node.ply].queue.give_up_quiets();
        }
        let Some((best, score)) = self.try_moves(node, outlook, known)? else {
            let unsearched = futile.or(is_second_look.then_some(node.alpha));
            return Ok(unsearched.unwrap_or_else(|| self.score_without_moves(node)));
        };

        // Step 6. Remember the result, and how far off the estimate was. A loss is not proven
        // while some moves were left out.
        let score = futile.filter(|_| score < -MAX_EVAL).unwrap_or(score);
        if !is_second_look {
            self.remember(node, (Some(best.mv), score), outlook.estimate, outlook.was_wide);
            self.learn(node, outlook, &best, score);
        }
        Ok(score)
    }

    #[inline]
    pub(super) fn remember(
        &self,
        node: Node,
        (best, score): (Option<Move>, i32),
        estimate: Option<Estimate>,
        was_wide: bool,
    ) {
        let (bound, best) = match score {
            _ if score <= node.alpha => (Bound::AtMost, None),
            _ if score >= node.beta => (Bound::AtLeast, best.map(Tag::of)),
            _ => (Bound::Exact, best.map(Tag::of)),
        };
        let static_eval = estimate.map(|it| it.raw);
        let entry = HashEntry { best, score, depth: node.depth, bound, static_eval, was_wide };
        self.table.put(self.key(), node.ply, entry);
    }

    fn learn(&mut self, node: Node, outlook: Outlook, best: &Ranked, score: i32) {
        let has_failed = score <= node.alpha;
        // A failure that was not expected speaks for the move that led to it.
        if has_failed
            && node.ply > 0
            && let Some(last) = self.frames[node.ply - 1].played
            && last.is_quiet
        {
            let context = self.context(node.ply - 1);
            self.memory.history.note(&context, last, bonus(node.depth) / 2);
        }
        let Some(Estimate { corrected, likeness, .. }) = outlook.estimate else { return };
        let tells = match has_failed {
            true => score < corrected,
            false => best.is_quiet() && (score < node.beta || score > corrected),
        };
        if tells && self.features.corrects_scores {
            self.memory.corrections.note(likeness, score - corrected, node.depth);
        }
    }

    fn outlook(&mut self, node: Node, in_check: bool, known: Option<HashEntry>) -> Outlook {
        let threatened = in_check || self.is_doomed();
        let estimate = (!threatened).then(|| self.estimate(node, known));
        let static_eval = estimate.map_or(-MAX_EVAL, |it| it.corrected);
        self.frames[node.ply].static_eval = (!threatened).then(|| node.for_mover(static_eval));
        let earlier = |back| self.frames[node.ply.checked_sub(back)?].static_eval;
        let earlier = earlier(2).or_else(|| earlier(4)).map(|it| node.for_mover(it));
        Outlook {
            estimate,
            static_eval,
            expected: known.map_or(static_eval, |entry| entry.corrects(static_eval)),
            threatened,
            improving: !threatened && earlier.is_none_or(|earlier| static_eval > earlier),
            may_guess: self.features.allows_guesses
                && node.ply > 0
                && (node.is_narrow() || !self.is_thorough),
            was_wide: !node.is_narrow() || known.is_some_and(|entry| entry.was_wide),
        }
    }

    /// A bystander's turn. Passing costs no depth.
    fn react(&mut self, node: Node, outlook: Outlook) -> Searched {
        self.judge.terms.survey(&self.position);
        self.frames[node.ply].queue.close();
        let army = self.judge.terms.army(self.position.side_to_move());
        if army.has_tactics || army.is_under_attack {
            self.queue_moves(node.ply, Wanted::Urgent, None);
            self.fill_queue(node.ply);
        }
        let queue = &mut self.frames[node.ply].queue.waiting;
        queue.sort_unstable_by_key(Ranked::place);
        queue.truncate(queue.partition_point(|ranked| !ranked.is_quiet()) + BYSTANDERS_ESCAPES);
        queue.push(Ranked::PASS);
        queue.iter_mut().for_each(|ranked| ranked.is_legal = true);
        let outlook = Outlook { may_guess: false, threatened: true, ..outlook };
        Ok(self.try_moves(node, outlook, None)?.map_or(outlook.static_eval, |(_, score)| score))
    }

    /// The best move in this ply's queue with its score, unless none is legal.
    fn try_moves(
        &mut self,
        mut node: Node,
        outlook: Outlook,
        known: Option<HashEntry>,
    ) -> Result<Option<(Ranked, i32)>, Halt> {
        let (mut best_move, mut best) = (None, -INFINITE);
        let (mut tried, mut failed) = (0, SmallVec::<[Filing; 32]>::new());
        let mut is_tactical = false;
        while let Some(ranked) = self.next_move(node.ply) {
            // Nothing is left out until some move is known not to lose.
            let may_prune = outlook.may_guess && best > -MAX_EVAL;
            if may_prune && pruning::is_hopeless(node, outlook, &ranked, tried)
                || self.frames[node.ply].excluded == Some(ranked.mv)
                || !self.is_legal(&ranked)
            {
                continue;
            }
            let extension = match known.filter(|_| ranked.class == Class::Remembered) {
                Some(entry) => match self.singularity(node, ranked.mv, entry)? {
                    Singularity::Extension(plies) => plies,
                    Singularity::Cut(score) => return Ok(Some((ranked, score))),
                },
                None => i32::from(ranked.mv == Move::PASS && self.is_bystander()),
            };
            is_tactical |= ranked.class == Class::Remembered && !ranked.is_quiet();
            let doubts = [is_tactical, self.frames[node.ply + 1].cuts > 2];
            let reduction = pruning::reduction(node, outlook, &ranked, tried, doubts);
            let score =
                self.search_move(node.shallower(-extension), &ranked, tried == 0, reduction)?;
            tried += 1;
            if score > best {
                (best_move, best) = (Some(ranked), score);
            }
            if score >= node.beta {
                self.reward(node, &ranked, &failed);
                break;
            }
            if score > node.alpha {
                node.alpha = score;
                self.extend_line(node.ply, ranked.mv);
            }
            if failed.len() < failed.inline_size() {
                failed.push(ranked.filing);
            }
            if outlook.may_guess
                && best > -MAX_EVAL
                && pruning::has_tried_enough(node, outlook, tried)
            {
                self.frames[node.ply].queue.give_up_quiets();
            }
        }
        Ok(best_move.map(|ranked| (ranked, best)))
    }

    /// Searches a move. Any but the first is expected to fail, so it is first asked only whether
    /// it beats alpha, and that at a reduced depth.
    pub(super) fn search_move(
        &mut self,
        node: Node,
        ranked: &Ranked,
        first: bool,
        reduction: i32,
    ) -> Searched {
        self.frames[node.ply].played = Some(ranked.filing);
        self.after(ranked.mv, |search| {
            if reduction > 0 {
                let probe = Node { expects_cut: false, ..node.narrowed().shallower(reduction) };
                let score = search.descend(probe, Search::alpha_beta)?;
                if score <= node.alpha {
                    return Ok(score);
                }
            }
            if !first && !node.is_narrow() {
                let score = search.descend(node.narrowed(), Search::alpha_beta)?;
                if score <= node.alpha {
                    return Ok(score);
                }
            }
            search.descend(node, Search::alpha_beta)
        })
    }

    /// If every other move falls well short of the remembered one, that deserves a deeper look.
    fn singularity(&mut self, node: Node, mv: Move, entry: HashEntry) -> Result<Singularity, Halt> {
        if node.depth < SINGULAR_DEPTH
            || !(1..2 * self.root_depth).contains(&(node.ply as i32))
            || entry.depth < node.depth - 3
            || entry.bound == Bound::AtMost
            || score::is_decisive(entry.score)
        {
            return Ok(Singularity::Extension(0));
        }
        let beta = (entry.score - 3 * node.depth / 2).max(-MAX_EVAL);
        let queue = std::mem::take(&mut self.frames[node.ply].queue);
        self.frames[node.ply].excluded = Some(mv);
        let depth = (node.depth - 1) / 2;
        let score = self.alpha_beta(Node { alpha: beta - 1, beta, depth, ..node });
        let frame = &mut self.frames[node.ply];
        (frame.queue, frame.excluded) = (queue, None);
        Ok(match score? {
            score if score < beta - VERY_SINGULAR && node.is_narrow() => Singularity::Extension(2),
            score if score < beta => Singularity::Extension(1),
            _ if beta >= node.beta && node.is_narrow() => Singularity::Cut(beta),
            _ if entry.score >= node.beta || node.expects_cut => Singularity::Extension(-2),
            _ => Singularity::Extension(0),
        })
    }

    /// Notes that a move refuted the last one, after others had failed to.
    fn reward(&mut self, node: Node, ranked: &Ranked, failed: &[Filing]) {
        self.frames[node.ply].cuts += 1;
        if ranked.mv == Move::PASS {
            return;
        }
        let (context, bonus) = (self.context(node.ply), bonus(node.depth));
        self.memory.history.note(&context, ranked.filing, bonus);
        for &filing in failed.iter().filter(|it| ranked.is_quiet() || !it.is_quiet) {
            self.memory.history.note(&context, filing, -bonus);
        }
        if ranked.is_quiet() {
            self.frames[node.ply].killer = Some(ranked.mv);
        }
    }
}

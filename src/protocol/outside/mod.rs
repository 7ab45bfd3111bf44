//! Any UCI, USI or XBoard engine as a player.

mod channel;
mod process;
mod uci;
mod xboard;
mod xboard_lines;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use self::channel::Channel;
use self::channel::PATIENCE;
use self::process::Process;
use super::Protocol;
use crate::board::Side;
use crate::notation::write_fen;
use crate::opponent::{Clock, Line};
use crate::rules::{Outcome, Position, Setup, State};
use crate::session::{Analyst, Contestant, Forfeit, Game, Reply, Turn};
use crate::variant::{Variant, differs_only_in_start, other_names};

/// How long an engine thinks when it has no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// How long past its time an engine has to show that it was only slow, and has not hung.
const GRACE: Duration = Duration::from_secs(2);
/// How often a wait for a move looks whether it is wanted at once.
const GLANCE: Duration = Duration::from_millis(20);

/// So many moves of an engine's line are read.
const LONGEST_VARIATION: usize = 12;

/// Why an engine could not be started and greeted.
#[derive(Debug, thiserror::Error)]
#[error("the engine `{command}` {cause}")]
pub struct StartError {
    command: String,
    cause: String,
}

/// A program that plays. It ends when this is dropped.
pub struct Engine {
    protocol: Protocol,
    connect: Box<Connect>,
    options: Vec<(String, String)>,
    name: String,
    /// None after a failure, until the next game.
    running: Option<Running>,
    /// The side that it has in this game.
    side: Side,
    /// The rules of the last position that it analysed.
    analysed: Option<Arc<Variant>>,
}

/// Starts an engine afresh.
type Connect = dyn Fn() -> Result<Box<dyn Channel>, Forfeit> + Send;

struct Running {
    channel: Box<dyn Channel>,
    driver: Box<dyn Driver>,
}

/// Our side of one protocol.
trait Driver: Send {
    /// The engine's name for itself.
    fn name(&self) -> Option<String>;

    /// Whether it must be started again for another game.
    fn is_spent(&self) -> bool {
        false
    }

    fn set_option(&self, channel: &dyn Channel, name: &str, value: &str) -> Result<(), Forfeit>;

    fn begin(&mut self, channel: &mut dyn Channel, variant: &Variant) -> Result<(), Forfeit>;

    /// Brings the engine up to date, and sets it thinking.
    fn go(&mut self, channel: &mut dyn Channel, turn: &Turn, pace: Pace) -> Result<(), Forfeit>;

    /// The command to move at once.
    fn hurry(&self) -> &'static str;

    fn hear(&mut self, channel: &dyn Channel, turn: &Turn, line: &str) -> Heard;

    /// The depth and the moves in a line that gave a score.
    fn variation<'a>(&self, line: &'a str) -> (u32, Vec<&'a str>);

    fn finish(&mut self, channel: &dyn Channel, outcome: &Outcome, own: Side);
}

/// What a line from an engine that is thinking means.
enum Heard {
    Nothing,
    Score(i32),
    Move(String),
    /// It will forfeit so, unless a move follows at once.
    Claim(Forfeit),
    Forfeit(Forfeit),
}

/// How an engine is told of its time. Only USI has byoyomi, which elsewhere is a time for the move.
#[derive(Clone, Copy)]
enum Pace {
    Clocks { own: Clock, other: Clock },
    Fixed(Duration),
}

impl Pace {
    fn of(protocol: Protocol, turn: &Turn) -> Pace {
        let other = turn
            .clocks
            .get(turn.game.position().side_to_move().opponent().index())
            .copied()
            .flatten();
        match turn.clock() {
            None => Pace::Fixed(UNTIMED_MOVE),
            Some(own) if protocol != Protocol::Usi && own.byoyomi > own.remaining / 20 => {
                Pace::Fixed(own.byoyomi * 4 / 5)
            }
            Some(own) => Pace::Clocks { own, other: other.unwrap_or(own) },
        }
    }
}

impl Engine {
    /// Starts `command`, whose words are split as a shell would, and sets its options.
    pub fn start(
        protocol: Protocol,
        command: &str,
        options: &[(String, String)],
    ) -> Result<Engine, StartError> {
        let words = command.to_owned();
        Engine::over(protocol, command.trim(), options, move || {
            Ok(Box::new(Process::start(&words)?))
        })
    }

    /// Greets whatever is at the other end of a channel, and sets its options.
    pub fn over(
        protocol: Protocol,
        command: &str,
        options: &[(String, String)],
        connect: impl Fn() -> Result<Box<dyn Channel>, Forfeit> + Send + 'static,
    ) -> Result<Engine, StartError> {
        let (connect, options) = (Box::new(connect), options.to_vec());
        let mut engine = Engine {
            protocol,
            connect,
            options,
            name: command.to_owned(),
            running: None,
            side: Side::FIRST,
            analysed: None,
        };
        let running = engine.launch().map_err(|forfeit| StartError {
            command: command.to_owned(),
            cause: match forfeit {
                Forfeit::Unable(cause) => cause,
                other => other.to_string(),
            },
        })?;
        engine.name = running.driver.name().unwrap_or(engine.name);
        engine.running = Some(running);
        Ok(engine)
    }

    fn launch(&self) -> Result<Running, Forfeit> {
        let mut channel = (self.connect)()?;
        let driver: Box<dyn Driver> = match self.protocol {
            Protocol::Uci | Protocol::Usi => {
                Box::new(uci::Uci::greet(self.protocol, &mut *channel)?)
            }
            Protocol::Xboard => Box::new(xboard::Xboard::greet(&mut *channel)?),
        };
        for (name, value) in &self.options {
            driver.set_option(&*channel, name, &value.replace(['\r', '\n'], " "))?;
        }
        Ok(Running { channel, driver })
    }
}

impl Contestant for Engine {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn begin(&mut self, variant: &Variant, side: Side, _: u64) -> Result<(), Forfeit> {
        if !variant.rules.is_duel() {
            let limit = "UCI, USI and XBoard know only two sides, with one move a turn";
            return Err(Forfeit::Unable(limit.into()));
        }
        self.protocol.check_names(&variant.rules).map_err(Forfeit::Unable)?;
        self.side = side;
        let running = self.running.take().filter(|running| !running.driver.is_spent());
        let mut running = running.map_or_else(|| self.launch().map_err(unable), Ok)?;
        running.driver.begin(&mut *running.channel, variant)?;
        self.running = Some(running);
        Ok(())
    }

    /// An engine that fails is ended, since there is no knowing what state it is in.
    fn reply(&mut self, turn: &Turn) -> Result<Reply, Forfeit> {
        if self.running.is_none() {
            self.begin(turn.game.variant(), turn.game.position().side_to_move(), 0)?;
        }
        let mut running = self.running.take().expect("it has just begun");
        let (text, score) = match running.think(turn, Pace::of(self.protocol, turn), None) {
            // `bestmove resign` ends a search as any move does, so the engine can play again.
            Err(Forfeit::Resignation) if self.protocol != Protocol::Xboard => {
                self.running = Some(running);
                return Err(Forfeit::Resignation);
            }
            thought => thought?,
        };
        let mv = (self.protocol.read_move(turn.game, &text))
            .map_err(|error| Forfeit::IllegalMove(error.to_string()))?;
        self.running = Some(running);
        Ok(Reply { mv, score })
    }

    fn finish(&mut self, outcome: &Outcome) {
        if let Some(Running { channel, driver }) = &mut self.running {
            driver.finish(&**channel, outcome, self.side);
        }
    }
}

impl Analyst for Engine {
    /// It is told only the position, and not how that came about.
    fn analyse(
        &mut self,
        game: &Game,
        time: Duration,
        stop: &AtomicBool,
        report: &mut dyn FnMut(u32, Line),
    ) -> Result<(), Forfeit> {
        if self.running.is_none()
            || self.analysed.as_ref().is_none_or(|it| !Arc::ptr_eq(it, game.variant()))
        {
            self.begin(game.variant(), game.position().side_to_move(), 0)?;
            self.analysed = Some(game.variant().clone());
        }
        let (mut running, protocol) = (self.running.take().expect("it has begun"), self.protocol);
        let (start, clocks) = (&game.position().setup(), &[None; 2]);
        let turn = Turn { game, start, moves: &[], clocks, margin: time, stop };
        let read = |texts: &[&str]| {
            let mut game = game.clone();
            let play =
                |text: &&str| protocol.read_move(&game, text).ok().inspect(|&mv| game.play(mv));
            texts.iter().take(LONGEST_VARIATION).map_while(play).collect::<Vec<_>>()
        };
        let mut last = None;
        let mut listener = |score, (depth, texts): (u32, Vec<&str>)| {
            let moves = read(&texts);
            if let Some(&first) = moves.first() {
                last = Some((depth, first));
                report(depth, Line { score, moves });
            }
        };
        let (text, score) = running.think(&turn, Pace::Fixed(time), Some(&mut listener))?;
        // Not every engine gives its lines in a form that can be read.
        if let (&[mv], Some(score)) = (&read(&[&text])[..], score)
            && last.is_none_or(|(_, first)| first != mv)
        {
            report(last.map_or(0, |(depth, _)| depth), Line { score, moves: vec![mv] });
        }
        self.running = Some(running);
        Ok(())
    }
}

/// Is told each score, with its depth and its moves.
type Listener<'a> = &'a mut dyn FnMut(i32, (u32, Vec<&str>));

impl Running {
    /// The text of its move, and the last score that it gave. With a `listener` it is analysing, and may
    /// take all the time that it is given.
    fn think(
        &mut self,
        turn: &Turn,
        pace: Pace,
        mut listener: Option<Listener>,
    ) -> Result<(String, Option<i32>), Forfeit> {
        const LONGEST_WAIT: Duration = Duration::from_secs(1 << 30);
        let (channel, driver) = (&mut *self.channel, &mut self.driver);
        let allowed = turn.clock().map(|clock| clock.remaining.saturating_add(clock.byoyomi));
        let wait = allowed.unwrap_or(PATIENCE).saturating_add(turn.margin);
        let flag_fall = Instant::now() + wait.min(LONGEST_WAIT);
        let (mut deadline, mut failure) = (flag_fall + GRACE, Forfeit::Silence("`go`".into()));
        let (mut score, mut is_hurried) = (None, false);
        driver.go(channel, turn, pace)?;
        while Instant::now() < deadline {
            if !is_hurried && (turn.stop.load(Ordering::Relaxed) || Instant::now() > flag_fall) {
                channel.send(driver.hurry());
                is_hurried = true;
                if listener.is_some() {
                    deadline = deadline.min(Instant::now() + GRACE);
                }
            }
            let Some(line) = channel.listen(Instant::now() + GLANCE)? else { continue };
            match driver.hear(channel, turn, &line) {
                Heard::Nothing => {}
                Heard::Score(latest) => {
                    score = Some(latest);
                    listener.iter_mut().for_each(|tell| tell(latest, driver.variation(&line)));
                }
                Heard::Move(_) if allowed.is_some() && Instant::now() > flag_fall => {
                    return Err(Forfeit::Time);
                }
                Heard::Move(text) => return Ok((text, score)),
                Heard::Claim(forfeit) => {
                    (deadline, failure) = (deadline.min(Instant::now() + GRACE), forfeit)
                }
                Heard::Forfeit(forfeit) => return Err(forfeit),
            }
        }
        Err(failure)
    }
}

/// A game as an engine knows it.
struct Known {
    /// Its name among those that the engine offers.
    name: String,
    /// Whether the engine's start is ours. It is not in a shuffled game, or one such as a handicap.
    has_our_start: bool,
}

impl Known {
    fn among(offered: &[String], variant: &Variant) -> Result<Known, Forfeit> {
        let offer = |game: &str| {
            let mut names = other_names::in_protocols(game).into_iter().rev();
            names.find_map(|name| offered.iter().find(|offer| offer.eq_ignore_ascii_case(name)))
        };
        let own = offer(&variant.name);
        let parent = variant.about.version_of.as_ref();
        let parent = || parent.filter(|it| differs_only_in_start(it, &variant.text));
        let Some(name) = own.or_else(|| offer(parent()?)) else {
            return Err(Forfeit::Unable(format!("it offers no variant called `{}`", variant.name)));
        };
        let has_our_start = own.is_some() && variant.numbered_starts().is_none();
        Ok(Known { name: name.clone(), has_our_start })
    }

    /// Whether the engine must be given the position from which a game began.
    fn needs_start(&self, turn: &Turn) -> bool {
        !self.has_our_start || *turn.start != turn.game.variant().start
    }
}

/// Refuses a game's start unless it follows from its pieces, the side to move and these rights to
/// castle, which is all that an engine learns by some `means`. The counters are left out: without
/// them it still knows which moves are legal.
fn check_conveyed(turn: &Turn, castling: u64, means: &str) -> Result<(), Forfeit> {
    let (rules, start) = (turn.game.rules(), turn.start);
    let State { side_to_move, quiet_plies, turn: number, .. } = start.state;
    let mut understood = Setup {
        state: State { side_to_move, quiet_plies, turn: number, castling, ..State::START },
        ..start.clone()
    };
    for (cell, piece) in start.pieces() {
        understood.cells[cell.index()] = Some(rules.set_up(piece, cell));
    }
    // Making a position drops the rights that nobody could use.
    let fen = |setup: &Setup| {
        let position = Position::new(rules, setup);
        write_fen(rules, &position.map_or_else(|_| setup.clone(), |position| position.setup()))
    };
    match (fen(start), fen(&understood)) {
        (meant, taken) if meant == taken => Ok(()),
        (meant, taken) => Err(Forfeit::Unable(format!(
            "{means} cannot convey the position {meant}, which it would take for {taken}"
        ))),
    }
}

/// An engine that cannot be started again would lose every game that is left, unplayed.
fn unable(failure: Forfeit) -> Forfeit {
    match failure {
        Forfeit::Unable(_) => failure,
        other => Forfeit::Unable(format!("on being started again, it {other}")),
    }
}

fn no_such_option<'a>(name: &str, options: impl Iterator<Item = &'a str>) -> Forfeit {
    let options = Some(itertools::join(options, ", ")).filter(|options| !options.is_empty());
    let options = options.unwrap_or("none".into());
    Forfeit::Unable(format!("has no option `{name}`; it has {options}"))
}

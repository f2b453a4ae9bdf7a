//! The flags of `tetris tournament`, and what they mean together.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;
use clap::{Args, ValueEnum};

use crate::cli::flags;
use crate::contest::ranking::Contest;
use crate::engine::{MatchTerms, Pace};
use crate::game::turns::TurnClock;
use crate::protocol::query::{pace, ruleset, terms};
use crate::rules::Ruleset;
use crate::tools::bot::Choice;
use crate::tools::tournament::entrant::{Entrant, Kind};
use crate::tools::tournament::{Bounds, Flags, System};

const MAX_GAMES: usize = 100_000;
const DEFAULT_GAMES: usize = 2;
const DEFAULT_PIECES: u64 = 1000;
const DEFAULT_SECONDS: u64 = 180;
const DEFAULT_THINK_MS: u64 = 5000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Clock {
    /// With gravity and a countdown, as people play
    Real,
    /// Each piece takes 1 / --pace seconds of game time, however long the entrant thinks
    Turns,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  \
                        tetris tournament normal hard 'Ada=run:python3 ada.py {url}' Bob=http://localhost:41801 --out results\n  \
                        tetris tournament --clock turns --sprt 0,20 'New=run:./new {url}' 'Old=run:./old {url}'\n  \
                        tetris tournament --clock turns --swiss 8 @class.txt --out results --resume --stay\n  \
                        tetris tournament --solo --games 200 --rules srs expert 'Mine=run:./mine {url}'\n\n\
                        Exit status: 0 whoever wins, 1 if a file of --out could not be saved, or 2 if it cannot start.")]
pub struct Tournament {
    /// easy, normal, hard or expert; NAME=tbp:COMMAND; NAME=run:COMMAND with {url}; NAME=http://host:41801 for a course
    /// bot; or @FILE with one of those on each line
    #[arg(value_name = "ENTRANT", required = true)]
    pub entrants: Vec<String>,
    /// Matches for each pair, or with --solo games for each entrant [default: 2; with --sprt at most 100000]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// Play until a sequential test finds the first of two entrants nearer ELO1 ahead (better) or ELO0 (not-better)
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with_all = ["solo", "swiss"])]
    sprt: Option<Bounds>,
    /// Play this many rounds that pair equal scores, in place of every pair
    #[arg(long, value_name = "ROUNDS", conflicts_with = "solo")]
    swiss: Option<NonZeroUsize>,
    /// Games at a time [default: from 1 to 8 for each core, by the kinds of entrant and the clock]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=500))]
    jobs: Option<u16>,
    /// classic or srs
    #[arg(long, default_value = "classic", value_parser = rules)]
    #[arg(default_value_if("mode", "classic", "classic"), default_value_if("mode", ArgPredicate::IsPresent, "srs"))]
    pub rules: Ruleset,
    /// plain, or with --rules srs league: the level goes by time, and rows rise after 500 ms and at most 8 at a lock
    #[arg(long, default_value = "plain", value_parser = match_terms, conflicts_with = "solo")]
    pub terms: MatchTerms,
    /// The first game's seed; each further one adds 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The most pieces a second in a match, from 1 to 20; built-in and TBP bots play at this pace
    #[arg(long, value_name = "N", default_value = "2", value_parser = pieces_a_second)]
    pub pace: Pace,
    /// Stop a game after this long on its clock; a match is then a draw [default: 180; no limit with --solo --clock turns]
    #[arg(long, value_name = "N", value_parser = flags::length)]
    seconds: Option<Duration>,
    /// The time that games run on; turns is as fast as the entrants, and gives the same games on every run
    #[arg(
        long,
        default_value = "real",
        ignore_case = true,
        default_value_if("mode", ArgPredicate::IsPresent, "turns")
    )]
    pub clock: Clock,
    /// With --clock turns, an entrant loses if it takes more real milliseconds than this over a piece [default: 5000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    think: Option<u64>,
    /// Let each entrant play alone, without gravity or a pace
    #[arg(long)]
    pub solo: bool,
    /// With --solo, play a leaderboard's mode, such as cheese-18, ultra or survival, by its rules and on --clock turns
    #[arg(long, value_name = "NAME", requires = "solo")]
    pub mode: Option<Contest>,
    /// With --solo, stop a game after this many pieces [default: 1000; in ultra, all that it has time for]
    #[arg(long, value_name = "N", requires = "solo")]
    pieces: Option<NonZeroU64>,
    /// Save each game's replay, index.html, standings.csv and each entrant's output in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Play only the games that --out lacks; the entrants and the flags that decide games must be the same
    #[arg(long, requires = "out")]
    pub resume: bool,
    /// Keep the page and its replays up after the last game, until Ctrl+C
    #[arg(long)]
    pub stay: bool,
    /// Give the entrants' programs this variable too, as NAME or NAME=VALUE; they get only PATH, HOME and a few more
    #[arg(long, value_name = "NAME")]
    pub env: Vec<String>,
    /// Print the report as JSON, and nothing else on stdout
    #[arg(long)]
    pub json: bool,
    /// Address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, env = "TETRIS_HOST", default_value = "127.0.0.1")]
    pub host: String,
    /// Port to listen on; 0 picks a free one
    #[arg(short, long, env = "TETRIS_PORT", default_value_t = 0)]
    pub port: u16,
    /// Keep the games in this SQLite file, or in PostgreSQL at postgres://user:password@host/name [default: in memory]
    // Not from TETRIS_DATABASE, which is meant for a server whose games are people's.
    #[arg(long, value_name = "PATH|URL")]
    pub database: Option<String>,
}

impl Tournament {
    pub fn system(&self) -> System {
        match (self.swiss, self.sprt) {
            (Some(rounds), _) => System::Swiss { rounds: rounds.get() },
            (_, Some(bounds)) => System::Sprt(bounds),
            _ => System::Full,
        }
    }

    pub fn games(&self) -> usize {
        self.games.map_or(if self.sprt.is_some() { MAX_GAMES } else { DEFAULT_GAMES }, usize::from)
    }

    pub fn pieces(&self) -> u64 {
        let default = match self.mode.map(|mode| mode.goal) {
            Some(crate::engine::Goal::Seconds(seconds)) => u64::from(seconds) * u64::from(self.pace.pieces_a_second()),
            _ => DEFAULT_PIECES,
        };
        self.pieces.map_or(default, u64::from)
    }

    /// What `--resume` compares. It is stored, so the names and the form of the values must stay.
    pub fn deciding(&self) -> Flags {
        let by_turns = self.turns();
        let flags = [
            ("clock", Some(if by_turns.is_some() { "turns" } else { "real" }.into())),
            ("games", Some(self.games().to_string())),
            ("mode", self.mode.map(|mode| mode.name.into())),
            ("pace", Some(self.pace.pieces_a_second().to_string())),
            ("rules", Some(if self.rules == Ruleset::Srs { "srs" } else { "classic" }.into())),
            ("seconds", Some(self.time_limit().as_secs_f64().to_string())),
            ("seed", Some(self.seed.to_string())),
            ("solo --pieces", self.solo.then(|| self.pieces().to_string())),
            ("sprt", self.sprt.map(|Bounds { elo0, elo1 }| format!("{elo0},{elo1}"))),
            ("swiss", self.swiss.map(|rounds| rounds.to_string())),
            ("terms", (self.terms == MatchTerms::League).then(|| "league".into())),
            ("think", by_turns.map(|clock| clock.think.as_millis().to_string())),
        ];
        flags.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
    }

    pub fn turns(&self) -> Option<TurnClock> {
        let think = Duration::from_millis(self.think.unwrap_or(DEFAULT_THINK_MS));
        (self.clock == Clock::Turns).then_some(TurnClock { pace: self.pace, think })
    }

    pub fn time_limit(&self) -> Duration {
        // No turn takes more than a second, so these games have time for all their pieces.
        let seconds =
            if self.solo && self.clock == Clock::Turns { self.pieces().saturating_add(1) } else { DEFAULT_SECONDS };
        self.seconds.unwrap_or(Duration::from_secs(seconds))
    }
}

/// Returns how many games to play at a time.
pub fn check(flags: &Tournament, entrants: &[Entrant]) -> Result<usize, String> {
    let has_tbp = entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Bot(Choice::Tbp(_))));
    let (count, most_rounds) = (entrants.len(), entrants.len().next_multiple_of(2).saturating_sub(1));
    if flags.sprt.is_some() && count != 2 {
        return Err(format!("--sprt compares two entrants, not {count}"));
    }
    if count > 1 && flags.swiss.is_some_and(|rounds| rounds.get() > most_rounds) {
        return Err(format!(
            "--swiss can be at most {most_rounds} for {count} entrants, since nobody meets anyone twice"
        ));
    }
    let groups = flags.system().groups(count, flags.solo);
    if groups == 0 {
        return Err("a tournament needs two entrants, or one and --solo".into());
    }
    if groups.saturating_mul(flags.games()) > MAX_GAMES {
        return Err(format!("a tournament has at most {MAX_GAMES} games; lower --games"));
    }
    if has_tbp && flags.rules != Ruleset::Srs {
        return Err("a TBP bot needs --rules srs".into());
    }
    if flags.terms == MatchTerms::League && flags.rules != Ruleset::Srs {
        return Err("--terms league needs --rules srs".into());
    }
    let by_turns = flags.clock == Clock::Turns;
    if flags.think.is_some() && !by_turns {
        return Err("--think needs --clock turns".into());
    }
    if let Some(Contest { name, rules, goal, .. }) = flags.mode {
        if rules != flags.rules {
            return Err(format!(
                "--mode {name} needs --rules {}",
                if rules == Ruleset::Srs { "srs" } else { "classic" }
            ));
        }
        if goal.needs_clock() && !by_turns {
            return Err(format!("--mode {name} needs --clock turns"));
        }
    }
    let has_program = entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Program(_)));
    let has_course_bot = entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Course(_)));
    // A TBP bot thinks without a pause, and a crowd would use up a program's --think. An unpaced game waits only for
    // replies. A paced one mostly waits, and so does a course bot.
    let for_each_core = if has_tbp || by_turns && has_program {
        1
    } else if flags.solo || by_turns && !has_course_bot {
        4
    } else {
        8
    };
    Ok(flags.jobs.map_or(for_each_core * std::thread::available_parallelism().map_or(1, usize::from), usize::from))
}

fn rules(text: &str) -> Result<Ruleset, &'static str> {
    ruleset(&text.trim().to_ascii_lowercase()).map_err(|_| "it takes classic or srs")
}

fn match_terms(text: &str) -> Result<MatchTerms, &'static str> {
    terms(&text.trim().to_ascii_lowercase()).map_err(|_| "it takes plain or league")
}

fn pieces_a_second(text: &str) -> Result<Pace, &'static str> {
    pace(text.trim()).map_err(|_| "it takes a whole number from 1 to 20")
}

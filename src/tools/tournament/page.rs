//! What the page `/watch?tournament` is told. It is worked out when a page asks, so games never pay for it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::json;

use super::fixture::Played;
use super::listing::Listed;
use super::schedule::Schedule;
use super::standings::standings;
use super::{Tournament, report};
use crate::server::{GamesWanted, TournamentPage};

const GAMES_ON_A_PAGE: usize = 50;
/// All pages share one answer for this long.
const FRESH: Duration = Duration::from_millis(500);

pub struct Page {
    tournament: Arc<Tournament>,
    schedule: Arc<Mutex<Schedule>>,
    stays: bool,
    last: Mutex<Option<Answer>>,
}

struct Answer {
    json: String,
    made: Instant,
    played: usize,
    is_over: bool,
}

impl Page {
    pub fn new(tournament: Arc<Tournament>, schedule: Arc<Mutex<Schedule>>, stays: bool) -> Page {
        Page { tournament, schedule, stays, last: Mutex::new(None) }
    }
}

impl TournamentPage for Page {
    fn standings(&self) -> String {
        let mut last = self.last.lock();
        let schedule = self.schedule.lock();
        let played = schedule.progress.games.len();
        let is_over = schedule.progress.was_interrupted || schedule.progress.is_complete();
        if let Some(last) = &*last
            && last.is_over == is_over
            && (last.played == played || last.made.elapsed() < FRESH)
        {
            return last.json.clone();
        }
        let progress = schedule.progress.clone();
        drop(schedule);
        let standings = standings(&self.tournament, &progress);
        let json = json!({
            "played": played,
            "games": if progress.is_complete() { played } else { progress.total },
            "over": is_over,
            "interrupted": progress.was_interrupted,
            "stays": self.stays && !progress.was_interrupted,
            "sprt": report::sprt_sentence(&self.tournament, &progress),
            "table": report::standings_rows(self.tournament.format, &standings),
            "troubles": standings.iter().map(|each| each.troubles.first()).collect::<Vec<_>>(),
            "cross": report::cross_rows(self.tournament.format, &standings),
        });
        last.insert(Answer { json: json.to_string(), made: Instant::now(), played, is_over }).json.clone()
    }

    fn games(&self, GamesWanted { names, page }: GamesWanted) -> String {
        let progress = &self.schedule.lock().progress;
        let has_all =
            |game: &&Arc<Played>| names.iter().all(|name| game.sides.iter().any(|side| side.name.as_str() == name));
        let games: Vec<_> = progress.games.values().filter(has_all).collect();
        let pages = games.len().div_ceil(GAMES_ON_A_PAGE).max(1);
        let page = page.clamp(1, pages);
        let shown = games.iter().skip((page - 1) * GAMES_ON_A_PAGE).take(GAMES_ON_A_PAGE);
        let shown: Vec<_> = shown.map(|game| Listed::of(game, self.tournament.format, progress)).collect();
        json!({"count": games.len(), "page": page, "pages": pages, "games": shown}).to_string()
    }
}

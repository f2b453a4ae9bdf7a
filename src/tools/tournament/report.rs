//! The report, for people and for programs.

use comfy_table::{CellAlignment, Table, presets};
use serde_json::{Value, json};

use super::fixture::Played;
use super::schedule::Progress;
use super::standings::Standing;
use super::statistics::sprt::{Bounds, Conclusion, ENOUGH};
use super::statistics::summary::{Summary, rounded};
use super::{Format, Tournament, files, mode};

pub const CROSS_LEGEND: &str = "Wins and losses, then draws, of each row against each column";
/// A larger Swiss field's cross table is mostly empty, and wider than any terminal.
const MAX_SWISS_COLUMNS: usize = 20;

pub fn json(tournament: &Tournament, standings: &[Standing], progress: &Progress) -> Value {
    let game = |game: &Played| {
        let results = game.sides.iter().map(|side| {
            let figures = side.figures.unwrap_or_default();
            let mut result = json!({"event": side.event, "rows": figures.lines, "pieces": figures.pieces, "attack": figures.attack, "trouble": side.trouble});
            if tournament.format.mode().is_some() {
                result["score"] = figures.score.into();
                result["ms"] = figures.ms.into();
            }
            result
        });
        let mut json = json!({
            "players": game.sides.iter().map(|side| side.name).collect::<Vec<_>>(),
            "seed": game.fixture.seed,
            "winner": game.winner(),
            "replay": game.replay(),
            "file": tournament.out.as_ref().and_then(|out| Some(files::replay_path(out, game)?.display().to_string())),
            "results": results.collect::<Vec<_>>(),
        });
        if let Some(round) = progress.round_of(game) {
            json["round"] = round.into();
        }
        json
    };
    let mut report = json!({"standings": standings});
    report["games"] = progress.games.values().map(|each| game(each)).collect();
    if let Some(test) = progress.sprt {
        report["sprt"] = json!({
            "verdict": verdict(test.conclusion()),
            "elo0": test.bounds.elo0,
            "elo1": test.bounds.elo1,
            "games": test.games,
            "for_better": rounded(test.for_better),
            "for_not_better": rounded(test.for_not_better),
        });
    }
    report
}

fn verdict(conclusion: Conclusion) -> &'static str {
    match conclusion {
        Conclusion::Better => "better",
        Conclusion::NotBetter => "not-better",
        Conclusion::Open => "open",
    }
}

pub fn sprt_sentence(tournament: &Tournament, progress: &Progress) -> Option<String> {
    let test = progress.sprt?;
    let (Bounds { elo0, elo1 }, [first, second]) = (test.bounds, [0, 1].map(|each| tournament.entrants[each].name));
    let meaning = match test.conclusion() {
        Conclusion::Better => format!("The lead of {first} over {second} is more than {elo0} Elo."),
        Conclusion::NotBetter => format!("The lead of {first} over {second}, if any, is less than {elo1} Elo."),
        Conclusion::Open => format!(
            "The evidence is {:.1} that {first} is better, and {:.1} that it is not; either needs {ENOUGH}.",
            test.for_better, test.for_not_better
        ),
    };
    let games = format!("{} game{}", test.games, if test.games == 1 { "" } else { "s" });
    Some(format!("SPRT {elo0},{elo1} after {games}: {}. {meaning}", verdict(test.conclusion())))
}

pub fn text(tournament: &Tournament, standings: &[Standing], progress: &Progress) -> String {
    let mut parts = vec![table(standings_rows(tournament.format, standings))];
    if (progress.swiss.is_none() || standings.len() <= MAX_SWISS_COLUMNS)
        && let Some(rows) = cross_rows(tournament.format, standings)
    {
        parts.push(format!("{CROSS_LEGEND}:\n{}", table(rows)));
    }
    let troubles = standings.iter().flat_map(|each| each.troubles.iter().map(|line| format!("{} {line}", each.name)));
    let troubles: Vec<_> = troubles.collect();
    parts.extend((!troubles.is_empty()).then(|| troubles.join("\n")));
    if let Some(out) = &tournament.out {
        parts.push(format!("The replays, index.html, standings.csv and each entrant's output are in {out:?}."));
    }
    parts.extend(sprt_sentence(tournament, progress));
    parts.join("\n\n")
}

/// A heading, and a row for each entrant. The CSV and the pages have the same.
pub fn standings_rows(format: Format, standings: &[Standing]) -> Vec<Vec<String>> {
    let mode_heading = format.mode().map(mode::heading).unwrap_or_default();
    let heading = match format {
        Format::RoundRobin { .. } if standings.iter().any(|each| each.swiss.is_some()) => {
            "rank,name,points,wins,losses,draws,byes,rows,attack a piece,peak keys a second,elo,elo error,too close to the next"
        }
        Format::RoundRobin { .. } => {
            "rank,name,wins,losses,draws,rows,attack a piece,peak keys a second,elo,elo error,too close to the next"
        }
        Format::Solo { mode: Some(_), .. } => mode_heading.as_str(),
        Format::Solo { .. } => {
            "rank,name,lasted,lost,out of time,median rows,spread of rows,worst seed by rows,median attack a piece,spread of attack,worst seed by attack"
        }
    };
    let summary = |summary: &Summary, decimals: usize| {
        [
            format!("{:.decimals$}", summary.median),
            format!("{:.decimals$}", summary.spread),
            summary.worst_seed.to_string(),
        ]
    };
    let row = |each: &Standing| {
        let mut row = vec![each.rank.to_string(), each.name.to_string()];
        row.extend(each.swiss.as_ref().map(|swiss| format!("{:.1}", swiss.points)));
        row.extend([each.wins, each.losses, each.draws].map(|count| count.to_string()));
        row.extend(each.swiss.as_ref().map(|swiss| swiss.byes.to_string()));
        if let Some(peak) = each.peak_keys {
            row.extend([each.rows.to_string(), format!("{:.2}", each.attack_per_piece), peak.to_string()]);
        }
        if let Some(rating) = &each.rating {
            row.extend([rating.elo.to_string(), rating.elo_error.to_string()]);
            row.extend(rating.close_to_next.then(|| "≈".into()));
        }
        if let Some(solo) = &each.solo {
            row.extend(match &solo.mode {
                Some(mode) => mode.cells(),
                None => [summary(&solo.rows, 1), summary(&solo.attack_per_piece, 3)].concat(),
            });
        }
        row.resize(heading.split(',').count(), String::new());
        row
    };
    [heading.split(',').map(String::from).collect()].into_iter().chain(standings.iter().map(row)).collect()
}

/// Its rows and columns are numbered, since a rank may be shared.
pub fn cross_rows(format: Format, standings: &[Standing]) -> Option<Vec<Vec<String>>> {
    if let Format::Solo { .. } = format {
        return None;
    }
    let heading =
        ["", "name"].map(String::from).into_iter().chain((1..=standings.len()).map(|number| number.to_string()));
    let row = |(Standing { against, name, .. }, number): (&Standing, usize)| {
        let cell = |other: usize| match against[other] {
            [0, 0, 0] => ".".into(),
            [wins, losses, draws] => format!("{wins}-{losses}-{draws}"),
        };
        [number.to_string(), name.to_string()]
            .into_iter()
            .chain(standings.iter().map(|other| cell(other.entrant)))
            .collect()
    };
    Some([heading.collect()].into_iter().chain(standings.iter().zip(1..).map(row)).collect())
}

fn table(mut rows: Vec<Vec<String>>) -> String {
    // A long heading takes two lines, so that the table fits a terminal.
    for heading in rows[0].iter_mut().filter(|heading| heading.len() > 10) {
        let middle = heading.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(heading.len() / 2));
        middle.inspect(|&at| heading.replace_range(at..=at, "\n"));
    }
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(rows.remove(0)).add_rows(rows);
    for column in table.column_iter_mut().filter(|column| column.index != 1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}

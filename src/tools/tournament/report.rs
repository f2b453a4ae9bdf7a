//! The report, for people and for programs.

use comfy_table::{CellAlignment, Table, presets};
use serde_json::{Value, json};

use super::fixture::Played;
use super::standings::{Standing, Summary};
use super::{Format, Tournament, files};

pub fn json(tournament: &Tournament, standings: &[Standing], played: &[Played]) -> Value {
    let game = |game: &Played| {
        let results = game.sides.iter().map(|side| {
            let figures = side.figures.unwrap_or_default();
            json!({"event": side.event, "rows": figures.lines, "pieces": figures.pieces, "attack": figures.attack, "trouble": side.trouble})
        });
        json!({
            "players": game.sides.iter().map(|side| side.name).collect::<Vec<_>>(),
            "seed": game.fixture.seed,
            "winner": game.winner(),
            "replay": game.replay(),
            "file": tournament.out.as_ref().and_then(|out| Some(files::replay_path(out, game)?.display().to_string())),
            "results": results.collect::<Vec<_>>(),
        })
    };
    json!({"standings": standings, "games": played.iter().map(game).collect::<Vec<_>>()})
}

pub fn text(tournament: &Tournament, standings: &[Standing], played: &[Played]) -> String {
    let mut parts = vec![table(standings_rows(tournament.format, standings))];
    if let Format::RoundRobin { .. } = tournament.format {
        let cross = table(cross_rows(tournament.format, standings, played));
        parts.push(format!("Wins and losses, then draws, of each row against each column:\n{cross}"));
    }
    let troubles = standings.iter().flat_map(|each| each.troubles.iter().map(|line| format!("{} {line}", each.name)));
    let troubles: Vec<_> = troubles.collect();
    parts.extend((!troubles.is_empty()).then(|| troubles.join("\n")));
    if let Some(out) = &tournament.out {
        parts.push(format!("The replays, standings.csv and each entrant's output are in {out:?}."));
    }
    parts.join("\n\n")
}

/// For `/api/tournament`.
pub fn page(format: Format, standings: &[Standing], played: usize, games: usize, interrupted: bool) -> Value {
    json!({
        "played": played,
        "games": games,
        "over": interrupted || played == games,
        "interrupted": interrupted,
        "table": standings_rows(format, standings),
        "troubles": standings.iter().map(|each| each.troubles.first()).collect::<Vec<_>>(),
    })
}

/// A heading, and a row for each entrant. The CSV and the page have the same.
pub fn standings_rows(format: Format, standings: &[Standing]) -> Vec<Vec<String>> {
    let heading = match format {
        Format::RoundRobin { .. } => "rank,name,wins,losses,draws,rows,attack a piece,peak keys a second",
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
        row.extend([each.wins, each.losses, each.draws].map(|count| count.to_string()));
        if let Some(peak) = each.peak_keys {
            row.extend([each.rows.to_string(), format!("{:.2}", each.attack_per_piece), peak.to_string()]);
        }
        if let Some(solo) = &each.solo {
            row.extend([summary(&solo.rows, 1), summary(&solo.attack_per_piece, 3)].concat());
        }
        row.resize(heading.split(',').count(), String::new());
        row
    };
    [heading.split(',').map(String::from).collect()].into_iter().chain(standings.iter().map(row)).collect()
}

/// Its rows and columns are numbered, since a rank may be shared.
fn cross_rows(format: Format, standings: &[Standing], played: &[Played]) -> Vec<Vec<String>> {
    let mut records = vec![vec![[0; 3]; standings.len()]; standings.len()];
    for game in played {
        for (side, other) in game.sides.iter().zip(game.sides.iter().rev()) {
            records[side.entrant][other.entrant][game.verdict(side, format) as usize] += 1;
        }
    }
    let heading =
        ["", "name"].map(String::from).into_iter().chain((1..=standings.len()).map(|number| number.to_string()));
    let row = |(&Standing { entrant, name, .. }, number): (&Standing, usize)| {
        let cell = |other: usize| match records[entrant][other] {
            [0, 0, 0] => ".".into(),
            [wins, losses, draws] => format!("{wins}-{losses}-{draws}"),
        };
        [number.to_string(), name.to_string()]
            .into_iter()
            .chain(standings.iter().map(|other| cell(other.entrant)))
            .collect()
    };
    [heading.collect()].into_iter().chain(standings.iter().zip(1..).map(row)).collect()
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

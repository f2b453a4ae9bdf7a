//! The report, for people and for programs.

use std::collections::BTreeMap;

use comfy_table::{CellAlignment, Table, presets};
use serde_json::{Value, json};

use super::fixture::Played;
use super::standings::{Standing, Summary};
use super::{Format, Tournament, files};

pub fn json(tournament: &Tournament, standings: &[Standing], played: &[Played]) -> Value {
    let name = |entrant: usize| tournament.entrants[entrant].name;
    let game = |game: &Played| {
        let results = game.sides.iter().map(|side| {
            let figures = side.figures.unwrap_or_default();
            json!({"event": side.event, "rows": figures.lines, "pieces": figures.pieces, "attack": figures.attack, "trouble": side.trouble})
        });
        json!({
            "players": game.fixture.players.iter().copied().map(name).collect::<Vec<_>>(),
            "seed": game.fixture.seed,
            "winner": game.winner().map(name),
            "replay": game.replay(),
            "file": files::replay_path(tournament, game).map(|path| path.display().to_string()),
            "results": results.collect::<Vec<_>>(),
        })
    };
    json!({"standings": standings, "games": played.iter().map(game).collect::<Vec<_>>()})
}

pub fn text(tournament: &Tournament, standings: &[Standing], played: &[Played]) -> String {
    let mut parts = vec![table(standings_rows(tournament.format, standings))];
    if let Format::RoundRobin { .. } = tournament.format {
        parts.push(format!(
            "Wins and losses of each row against each column:\n{}",
            table(cross_rows(standings, played))
        ));
    }
    parts.extend(troubles(tournament, played));
    parts.extend(
        tournament
            .out
            .as_ref()
            .map(|out| format!("The replays, standings.csv and each entrant's output are in {out:?}.")),
    );
    parts.join("\n\n")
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
    let row = |(each, rank): (&Standing, usize)| {
        let mut row = vec![rank.to_string(), each.name.to_string()];
        row.extend([each.wins, each.losses, each.draws].map(|count| count.to_string()));
        row.extend(
            each.peak_keys
                .iter()
                .flat_map(|peak| [each.rows.to_string(), format!("{:.2}", each.attack_per_piece), peak.to_string()]),
        );
        row.extend(
            each.solo.iter().flat_map(|solo| [summary(&solo.rows, 1), summary(&solo.attack_per_piece, 3)].concat()),
        );
        row.resize(heading.split(',').count(), String::new());
        row
    };
    [heading.split(',').map(String::from).collect()].into_iter().chain(standings.iter().zip(1..).map(row)).collect()
}

fn cross_rows(standings: &[Standing], played: &[Played]) -> Vec<Vec<String>> {
    let mut wins = vec![vec![0; standings.len()]; standings.len()];
    for (game, winner) in played.iter().filter_map(|game| Some((game, game.winner()?))) {
        game.fixture.players.iter().for_each(|&other| wins[winner][other] += 1);
    }
    let heading =
        ["rank", "name"].map(String::from).into_iter().chain((1..=standings.len()).map(|rank| rank.to_string()));
    let row = |(&Standing { entrant, name, .. }, rank): (&Standing, usize)| {
        let cell = |other: usize| {
            if other == entrant { ".".into() } else { format!("{}-{}", wins[entrant][other], wins[other][entrant]) }
        };
        [rank.to_string(), name.to_string()]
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

/// Each way in which an entrant failed, once.
fn troubles(tournament: &Tournament, played: &[Played]) -> Option<String> {
    let mut counts = BTreeMap::new();
    for (&entrant, side) in played.iter().flat_map(|game| game.fixture.players.iter().zip(&game.sides)) {
        side.trouble.iter().for_each(|trouble| *counts.entry((entrant, trouble)).or_insert(0) += 1);
    }
    let line = |((entrant, trouble), count): ((usize, &String), usize)| {
        format!(
            "{} forfeited {count} game{}: {trouble}",
            tournament.entrants[entrant].name,
            if count == 1 { "" } else { "s" }
        )
    };
    (!counts.is_empty()).then(|| counts.into_iter().map(line).collect::<Vec<_>>().join("\n"))
}

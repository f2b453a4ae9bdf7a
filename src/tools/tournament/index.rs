//! `index.html` of `--out`: the standings, the cross table and the games.

use std::sync::Arc;

use super::fixture::Played;
use super::listing::Listed;
use super::schedule::Progress;
use super::standings::Standing;
use super::{Format, Tournament, files, report};
use crate::tools::html::{self, Html, html, link_to};

/// A browser lays out only the groups that are open.
const GAMES_IN_A_GROUP: usize = 500;

pub fn index(tournament: &Tournament, standings: &[Standing], progress: &Progress) -> String {
    let (played, total) = (progress.games.len(), progress.total);
    let count = match progress.is_complete() {
        true => format!("Games played: {played}."),
        false => format!("Interrupted after {played} of {total} games. With --resume it goes on."),
    };
    let sprt: Html = report::sprt_sentence(tournament, progress).iter().map(|line| html!("<p>{}</p>", line)).collect();
    let troubles = standings.iter().flat_map(|each| each.troubles.iter().map(|line| (each.name, line)));
    let troubles: Html =
        troubles.map(|(name, line)| html!("<p class='muted'><bdi>{}</bdi> {}</p>", name, line)).collect();
    let cross = report::cross_rows(tournament.format, standings)
        .map(|rows| html!("<h2>Cross table</h2><p class='muted'>{}.</p>{}", report::CROSS_LEGEND, table(&rows)));
    let games: Vec<_> = progress.games.values().collect();
    let groups = games.chunks(GAMES_IN_A_GROUP).enumerate();
    let groups: Html = groups.map(|(index, games)| group(games, index == 0, tournament.format, progress)).collect();
    let body = html!(
        "<style>{}</style><h1>Tournament</h1><p>{}</p>{}\n<h2>Standings</h2>{}{}\n{}\n<h2>Games</h2>\
         <p class='muted'>Each replay is a file in this folder. To watch one, drop it on the page <code>/replay</code> of any \
         Tetris server, or run the tournament’s command again with <code>--resume --stay</code>.</p>\n{}",
        Html(include_str!("index.css").into()),
        count,
        sprt,
        table(&report::standings_rows(tournament.format, standings)),
        troubles,
        cross.unwrap_or_default(),
        groups
    );
    html::page("Tournament", body)
}

/// The first row is the heading.
fn table(rows: &[Vec<String>]) -> Html {
    let cell = |row: usize, column: usize, text: &String| match (row, column) {
        (0, _) => html!("<th>{}", text),
        (_, 1) => html!("<td><bdi>{}</bdi>", text),
        _ => html!("<td>{}", text),
    };
    let rows = rows.iter().enumerate().map(|(row, cells)| {
        html!("<tr>{}\n", cells.iter().enumerate().map(|(column, text)| cell(row, column, text)).collect::<Html>())
    });
    html!("<div class='panel figures' tabindex='0'><table>{}</table></div>", rows.collect::<Html>())
}

fn group(games: &[&Arc<Played>], is_open: bool, format: Format, progress: &Progress) -> Html {
    let row = |game: &&Arc<Played>| {
        let Listed { number, round, seed, players, result, troubles, .. } = Listed::of(game, format, progress);
        let player = |side: usize| players.get(side).map(|name| html!("<bdi>{}</bdi>", name)).unwrap_or_default();
        html!(
            "<tr><td>{}{}<td>{} <b>{}</b> {}{}<td>{}<td>{}\n",
            number,
            round.map(|round| html!("<td>{}", round)).unwrap_or_default(),
            player(0),
            result,
            player(1),
            troubles.iter().map(|line| html!("<div class='muted'>{}</div>", line)).collect::<Html>(),
            seed,
            files::replay_name(game).map(|name| html!("<a href='{}'>Replay</a>", link_to(&name))).unwrap_or_default()
        )
    };
    html!(
        "<details class='panel games'{}><summary>Games {} to {}</summary><table><tr><th>game{}<th>result<th>seed<th>\n{}</table></details>\n",
        if is_open { " open" } else { "" },
        games[0].fixture.number,
        games[games.len() - 1].fixture.number,
        progress.swiss.as_ref().map(|_| html!("<th>round")).unwrap_or_default(),
        games.iter().map(row).collect::<Html>()
    )
}

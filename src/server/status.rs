//! `/healthz` and `/metrics`.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use prometheus::{IntCounter, IntGauge, Registry, TEXT_FORMAT, TextEncoder};
use serde_json::json;
use strum::VariantNames;

use super::App;
use super::refusal::Refusal;
use super::socket::End;
use crate::cluster::{Cluster, Status};
use crate::metrics::{CLOSES, DROPPED_LOG_LINES, LOST_RESULTS, REFUSALS, TICK_LATENESS};

pub async fn health(State(app): State<Arc<App>>) -> impl IntoResponse {
    let mut health = json!({
        "games": app.lobby.runner.registry.games(),
        "watchers": app.lobby.runner.registry.watchers(),
        "sockets": app.connections.count(),
        "peers": app.cluster.as_deref().map_or(0, Cluster::peers),
        "database": if app.store.is_available() { "connected" } else { "unavailable" },
    });
    if let Some(cluster) = &app.cluster {
        health["cluster"] = json!(cluster.broker.status());
    }
    if app.lobby.runner.is_draining() {
        health["draining"] = true.into();
        return (StatusCode::SERVICE_UNAVAILABLE, Json(health));
    }
    (StatusCode::OK, Json(health))
}

pub async fn metrics(State(app): State<Arc<App>>) -> Result<impl IntoResponse, StatusCode> {
    let text = gather(&app).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(header::CONTENT_TYPE, TEXT_FORMAT)], text))
}

fn gather(app: &App) -> prometheus::Result<String> {
    let registry = Registry::new();
    let gauge = |name: &str, help: &str, value: usize| {
        let gauge = IntGauge::new(name, help)?;
        gauge.set(value as i64);
        registry.register(Box::new(gauge))
    };
    gauge("tetris_games", "Running games, the bot's included.", app.lobby.runner.registry.games())?;
    gauge("tetris_sockets", "Open WebSockets.", app.connections.count())?;
    gauge("tetris_watchers", "Open sockets that watch games or a party.", app.lobby.runner.registry.watchers())?;
    gauge("tetris_database_available", "1 while the database takes results, else 0.", app.store.is_available().into())?;
    gauge("tetris_waiting_results", "Results that have yet to be written.", app.lobby.runner.results.waiting())?;
    registry.register(Box::new(LOST_RESULTS.clone()))?;
    if let Some(cluster) = &app.cluster {
        let is_connected = cluster.broker.status() == Status::Connected;
        gauge("tetris_broker_connected", "1 while the broker is usable, else 0.", is_connected.into())?;
        gauge("tetris_peers", "Other servers heard from lately.", cluster.peers())?;
    }

    let dropped = IntCounter::new("tetris_dropped_log_lines_total", "Log lines that stderr had no room for.")?;
    dropped.inc_by(DROPPED_LOG_LINES.get().map_or(0, |counter| counter.dropped_lines() as u64));
    registry.register(Box::new(dropped))?;
    registry.register(Box::new(TICK_LATENESS.clone()))?;
    for (counters, reasons) in [(&CLOSES, End::VARIANTS), (&REFUSALS, Refusal::VARIANTS)] {
        // A series must exist at 0 for its first rise to show in a rate.
        reasons.iter().for_each(|reason| counters.with_label_values(&[reason]).inc_by(0));
        registry.register(Box::new((*counters).clone()))?;
    }
    TextEncoder::new().encode_to_string(&registry.gather())
}

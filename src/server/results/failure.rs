//! How the routes of results and parties refuse.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::protocol::BadQuery;
use crate::server::refusal::RETRY_AFTER;
use crate::store::Unavailable;

/// A status, and one line that gives the cause.
pub struct Failure(pub StatusCode, pub String);

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let retry = (self.0 == StatusCode::SERVICE_UNAVAILABLE).then_some([(header::RETRY_AFTER, RETRY_AFTER)]);
        (self.0, retry, self.1 + "\n").into_response()
    }
}

impl From<BadQuery> for Failure {
    fn from(cause: BadQuery) -> Failure {
        Failure(StatusCode::BAD_REQUEST, cause.to_string())
    }
}

impl From<Unavailable> for Failure {
    fn from(cause: Unavailable) -> Failure {
        Failure(StatusCode::SERVICE_UNAVAILABLE, cause.to_string())
    }
}

//! What both pages have.

use crate::tools::html::{self, Html, html};

pub const FEEDBACK: &str = "feedback.html";

pub fn page(title: &str, body: Html) -> String {
    html::page(title, html!("<style>\n{}</style>\n{}", Html(include_str!("style.css").into()), body))
}

pub fn bar(part: f64, whole: f64) -> Html {
    let percent = if whole > 0.0 { (100.0 * part / whole).round() } else { 0.0 };
    html!("<span class='bar'><span style='width: {}%'></span></span>", percent)
}

/// Shows what stands between backticks as code.
pub fn prose(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 { html!("<code>{}</code>", part) } else { html!("{}", part) }
    };
    text.split('`').enumerate().map(part).collect()
}

/// Nothing, if there is no content.
pub fn section(heading: &str, content: Html) -> Html {
    if content.0.is_empty() { content } else { html!("<h2>{}</h2>\n{}\n", heading, content) }
}

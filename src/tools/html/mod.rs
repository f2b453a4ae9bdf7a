//! Pages that open from disk: one file each, with its style inside and no script.

use std::fmt::Display;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Markup in which every user's text is escaped. [`html!`] makes it, and an iterator of it can be collected.
#[derive(Clone, Default)]
pub struct Html(pub(crate) String);

/// As `format!`, but each argument is escaped unless it is [`Html`]. Put an attribute's value in quotes.
macro_rules! html {
    ($markup:literal $(, $argument:expr)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::tools::html::Content;
        // Through `concat!`, a `{name}` in the markup is an error, and so cannot bring in text unescaped.
        $crate::tools::html::Html(format!(concat!($markup) $(, $argument.escaped())*))
    }};
}
pub(crate) use html;

pub trait Content {
    /// It is as valid in XML as in HTML.
    fn escaped(&self) -> String;
}

impl Content for Html {
    fn escaped(&self) -> String {
        self.0.clone()
    }
}

impl<T: Display + ?Sized> Content for T {
    fn escaped(&self) -> String {
        let mut escaped = String::new();
        for character in self.to_string().chars() {
            match character {
                '&' | '<' | '>' | '"' | '\'' => escaped += &format!("&#{};", u32::from(character)),
                '\n' | '\t' => escaped.push(character),
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
                _ => escaped.push(character),
            }
        }
        escaped
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Html {
        Html(parts.into_iter().map(|part| part.0).collect())
    }
}

/// The whole file.
pub fn page(title: &str, body: Html) -> String {
    let page = html!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{}</style>\n<main>\n{}\n</main>\n</html>\n",
        title,
        Html(include_str!("style.css").into()),
        body
    );
    page.0
}

/// The name of a file or folder, as one part of a relative link.
pub fn link_to(name: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(name, RESERVED).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_escaped_once_and_markup_never() {
        let items: Html = ["<b>&", "'\"\u{1b}"].iter().map(|text| html!("<li>{}</li>", text)).collect();
        let list = html!("<ol start='{}'>{}</ol>", 1 + 1, items);
        assert_eq!(list.0, "<ol start='2'><li>&#60;b&#62;&#38;</li><li>&#39;&#34;\u{fffd}</li></ol>");
        assert_eq!(link_to("javascript:a #?%.json"), "javascript%3Aa%20%23%3F%25.json");
    }
}

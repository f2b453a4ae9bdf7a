//! Finds names by a part of them.

use std::collections::BTreeSet;

use futures_util::TryStreamExt;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Lane, Store, Unavailable};

const MAX_NAMES: usize = 10;
/// Steps through the index from one name to the next, where DISTINCT would read every game.
const ALL_KEYS: &str = "WITH RECURSIVE names (name_key) AS ( \
                            SELECT MIN(name_key) FROM games WHERE name_key IS NOT NULL \
                            UNION ALL \
                            SELECT (SELECT MIN(games.name_key) FROM games WHERE games.name_key > names.name_key) \
                            FROM names WHERE name_key IS NOT NULL) \
                        SELECT name_key FROM names WHERE name_key IS NOT NULL";

impl Store {
    /// The first few names that hold each word of `text`, whatever their case and accents. Those that start so come first.
    pub async fn names_like(&self, text: &str) -> Result<Vec<String>, Unavailable> {
        let text = plain(text.trim());
        self.request(Lane::Bulk, async |connection| {
            let mut found = BTreeSet::new();
            let mut keys = sqlx::query_scalar::<_, String>(ALL_KEYS).fetch(&mut *connection);
            while let Some(key) = keys.try_next().await? {
                let name = plain(&key);
                if text.split_whitespace().all(|word| name.contains(word)) {
                    found.insert((!name.starts_with(&text), name, key));
                }
                if found.len() > MAX_NAMES {
                    found.pop_last();
                }
            }
            drop(keys);
            let mut names = Vec::new();
            for (.., key) in found {
                let latest =
                    sqlx::query_scalar("SELECT name FROM games WHERE name_key = $1 ORDER BY ended DESC LIMIT 1");
                names.extend(latest.bind(key).fetch_optional(&mut *connection).await? as Option<String>);
            }
            Ok(names)
        })
        .await
    }
}

/// As someone would type it on an English keyboard.
fn plain(text: &str) -> String {
    let unmarked: String =
        text.to_uppercase().to_lowercase().nfkd().filter(|&letter| !is_combining_mark(letter)).collect();
    // Unicode does not take these apart.
    let whole_letters = [('ø', "o"), ('ł', "l"), ('đ', "d"), ('æ', "ae"), ('œ', "oe"), ('ς', "σ"), ('’', "'")];
    whole_letters.iter().fold(unmarked, |text, (letter, typed)| text.replace(*letter, typed))
}

//! Tells whether two builds have the same engine, by a hash of its code that the compiler works out.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

macro_rules! sources {
    ($($path:literal)+) => { &[$(include_bytes!(concat!("../", $path))),+] };
}

/// What decides a game in the page. While this differs from the server's, the page plays as a thin client.
const GAME: &[&[u8]] = sources! {
    "rules/board.rs" "rules/classic.rs" "rules/dice.rs" "rules/garbage.rs" "rules/mod.rs" "rules/piece.rs"
    "rules/shape.rs" "rules/tiles.rs" "rules/view.rs"
    "rules/srs/goal.rs" "rules/srs/league.rs" "rules/srs/mod.rs" "rules/srs/mode.rs" "rules/srs/pose.rs"
    "rules/srs/rising.rs" "rules/srs/scoring.rs" "rules/srs/timing.rs"
    "rules/srs/finesse.rs" "rules/srs/progress.rs" "rules/srs/tally.rs"
    "engine/authority.rs" "engine/mod.rs" "engine/pace.rs" "engine/playfield.rs" "engine/prediction.rs"
    "engine/setup.rs" "engine/timeline.rs"
    "protocol/key.rs" "protocol/setup.rs" "protocol/timed.rs" "wasm/game.rs"
};

/// The rest of the page's modules. A change here needs `make wasm`, and leaves open pages alone. The review and the
/// expert's search need it too, and a test in `tests/course/` tells by comparing the module with the command.
const REST: &[&[u8]] = sources! {
    "contest/table.rs" "protocol/event.rs" "protocol/id.rs" "protocol/query.rs" "protocol/state.rs" "protocol/update.rs"
    "protocol/replay/file.rs" "protocol/replay/lists.rs" "protocol/replay/play.rs" "protocol/replay/write.rs"
    "protocol/text.rs" "wasm/practice.rs" "wasm/replay.rs" "wasm/review/mod.rs" "wasm/review/sight.rs" "wasm/tables.rs"
};

const VERSION: u64 = hash(0xcbf2_9ce4_8422_2325, GAME);
const STAMP: u64 = hash(VERSION, REST);

/// FNV-1a of the code in these files. It leaves out comments, a file's closing tests, and white space outside lines
/// that hold a string.
const fn hash(mut hash: u64, mut files: &[&[u8]]) -> u64 {
    while let [file, later @ ..] = files {
        let mut bytes = *file;
        let mut after_quote = false;
        while let [byte, rest @ ..] = bytes {
            bytes = rest;
            match (*byte, rest) {
                (b'\n', [b'#', b'[', b'c', b'f', b'g', b'(', b't', b'e', b's', b't', b')', ..]) => {
                    bytes = after_line(rest);
                    if let [b'm', b'o', b'd', b' ', b't', b'e', b's', b't', b's', b' ', b'{', ..] = bytes {
                        break;
                    }
                    after_quote = false;
                }
                (b'\n', _) => after_quote = false,
                // Git adds these on Windows.
                (b'\r', _) => {}
                (b' ', _) if !after_quote => {}
                (b'/', [b'/', ..]) if !after_quote => bytes = after_line(rest),
                (byte, _) => {
                    after_quote |= byte == b'"';
                    hash = (hash ^ byte as u64).wrapping_mul(0x100_0000_01b3);
                }
            }
        }
        files = later;
    }
    hash
}

const fn after_line(mut bytes: &[u8]) -> &[u8] {
    while let [byte, rest @ ..] = bytes {
        bytes = rest;
        if *byte == b'\n' {
            break;
        }
    }
    bytes
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn version() -> String {
    format!("{VERSION:016x}")
}

/// Stands for all that the modules were built from. It is exported so that each holds it for a test to find.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn stamp() -> String {
    format!("{STAMP:016x}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_page_has_the_engine_of_these_sources() {
        for name in ["engine", "replays", "practice", "review"] {
            let module = fs::read(format!("static/js/model/generated/{name}_bg.wasm")).unwrap();
            let is_new = module.windows(8).any(|bytes| bytes == STAMP.to_le_bytes());
            assert!(is_new, "the page's module `{name}` is old: run `make wasm`");
        }
    }

    #[test]
    fn every_source_of_the_rules_is_in_the_version() {
        for folder in ["src/engine", "src/rules", "src/rules/srs"] {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let exempt = path.is_dir()
                    || ["tests.rs", "recording.rs", "speed.rs", "terms.rs"].iter().any(|file| path.ends_with(file));
                assert!(exempt || GAME.contains(&&fs::read(&path).unwrap()[..]), "{path:?} is not in GAME");
            }
        }
    }

    #[test]
    fn only_code_changes_the_hash() {
        let of = |text: &str| hash(1, &[text.as_bytes()]);
        let code = "const A: u8 = 4 / 2;\nconst B: &str = \"a // b\";\n";
        let commented = code.replace("2;", "2; // Two.\n\n/// A \"word\".");
        let tested = format!("//! It.\n{commented}\n#[cfg(test)]\nmod tests {{\n    fn a() {{}}\n}}\n");
        assert_eq!([of(&tested), of(&tested.replace('\n', "\r\n"))], [of(code); 2]);
        for (from, to) in [("4", "5"), ("/ 2", "/ 3"), ("// b", "// c"), ("a //", "a//")] {
            assert_ne!(of(&code.replace(from, to)), of(code), "{to}");
        }
        let after_tests = |line| of(&format!("\n#[cfg(test)]\nmod tests;\n{line}"));
        assert_ne!(after_tests("use a;"), after_tests("use b;"));
    }
}

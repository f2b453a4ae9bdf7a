//! Tells whether two builds have the same engine, by a hash of its sources that the compiler works out.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

macro_rules! sources {
    ($($path:literal)+) => { &[$(include_bytes!(concat!("../", $path))),+] };
}

const SOURCES: &[&[u8]] = sources! {
    "wasm.rs" "wasm/deal.rs" "wasm/replay.rs" "wasm/replay_parts.rs"
    "engine/authority.rs" "engine/mod.rs" "engine/prediction.rs" "engine/playfield.rs"
    "engine/pace.rs" "engine/recording.rs" "protocol/name.rs" "protocol/request.rs" "protocol/setup.rs"
    "engine/setup.rs" "engine/timeline.rs" "protocol/id.rs" "protocol/key.rs"
    "protocol/message.rs" "protocol/mod.rs" "protocol/query.rs" "protocol/state.rs"
    "protocol/timed.rs" "protocol/token.rs" "protocol/update.rs" "rules/board.rs"
    "rules/classic.rs" "rules/dice.rs" "rules/garbage.rs" "rules/mod.rs"
    "rules/piece.rs" "rules/shape.rs" "rules/tiles.rs" "rules/srs/mod.rs"
    "rules/srs/pose.rs" "rules/srs/scoring.rs" "rules/srs/timing.rs"
};

/// FNV-1a. It skips carriage returns, which git adds on Windows.
const HASH: u64 = {
    let (mut hash, mut file) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while file < SOURCES.len() {
        let mut bytes = SOURCES[file];
        while let [byte, rest @ ..] = bytes {
            if *byte != b'\r' {
                hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
            }
            bytes = rest;
        }
        file += 1;
    }
    hash
};

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn version() -> String {
    format!("{HASH:016x}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_page_has_the_engine_of_these_sources() {
        let module = include_bytes!("../../static/js/model/generated/engine_bg.wasm");
        assert!(
            module.windows(8).any(|bytes| bytes == HASH.to_le_bytes()),
            "the page's engine is old: run `make wasm`"
        );
    }

    #[test]
    fn every_source_of_the_engine_is_in_the_hash() {
        for folder in ["src/engine", "src/protocol", "src/rules", "src/rules/srs"] {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let exempt = path.is_dir() || path.ends_with("tests.rs");
                assert!(exempt || SOURCES.contains(&&fs::read(&path).unwrap()[..]), "{path:?} is not in SOURCES");
            }
        }
    }
}

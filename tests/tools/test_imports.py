"""No files of src import each other in a circle.

A name is followed through re-exports to the file that defines it, so a parent that only declares
and re-exports its children is part of no circle.
"""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "src"
NOT_CODE = re.compile(r"""//.*|r#"[\s\S]*?"#|'\\?.'|"(?:\\[\s\S]|[^"\\])*\"""")
INLINE_MODULE = re.compile(r"^mod \w+ \{.*?^\}", re.MULTILINE | re.DOTALL)
USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)


def paths_in(tree):
    """`a::{b, c::{self, d}}` gives a::b, a::c and a::c::d."""
    tree = re.sub(r"\s+", "", re.sub(r" as \w+", "", tree))
    while "{" in tree:
        tree = re.sub(
            r"([\w:]*)\{([^{}]*)\}",
            lambda group: ",".join(group[1] + part for part in group[2].split(",") if part),
            tree,
        )
    return [tuple(path.removesuffix("::self").split("::")) for path in tree.split(",")]


class Crate:
    def __init__(self, files):
        self.code = {}
        for file, text in files.items():
            module = tuple(part for part in Path(file).with_suffix("").parts if part != "mod")
            if "tests" not in module:
                code = NOT_CODE.sub("", text).split("\nmod tests {")[0]
                code = INLINE_MODULE.sub(lambda inner: re.sub("use super::.*", "", inner[0]), code)
                self.code[() if module == ("lib",) else module] = code
        self.imported = {
            module: {path[-1]: path for _, tree in USE.findall(code) for path in paths_in(tree)}
            for module, code in self.code.items()
        }

    def home_of(self, path, module):
        """The module that defines what `path` names in `module`; None for another crate's."""
        for index, name in enumerate(path):
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif (source := self.imported.get(module, {}).get(name)) and source[0] != name:
                return self.home_of(source + path[index + 1 :], module)
            elif name != "self":
                return module if index else None
        return module

    def imports_of(self, module):
        body = USE.sub("", self.code[module])
        paths = [tuple(path.split("::")) for path in re.findall(r"\w+(?:::\w+)+", body)]
        # A name alone on its line is an enum's variant.
        names = set(re.findall(r"(?<![:\w])\w+", re.sub(r"(?m)^ +\w+,$", "", body)))
        for is_public, tree in USE.findall(self.code[module]):
            paths += [path for path in paths_in(tree) if not is_public or path[-1] in names]
        return {self.home_of(path, module) for path in paths} - {None, module}

    def circles(self):
        reached = {module: self.imports_of(module) for module in self.code}
        for between in reached:
            for targets in reached.values():
                if between in targets:
                    targets |= reached[between]
        groups = {
            " ".join(sorted("/".join(other) for other in targets if module in reached[other]))
            for module, targets in reached.items()
        }
        return sorted(groups - {""})


def test_no_files_import_each_other_in_a_circle():
    files = {path.relative_to(SOURCE): path.read_text() for path in SOURCE.rglob("*.rs")}
    assert Crate(files).circles() == []


def test_a_circle_is_found_through_re_exports_and_paths_in_code():
    files = {
        "lib.rs": "mod a;",
        "a/mod.rs": "mod b;\nmod c;\npub use b::{B, Other};\npub use c::C;",
        "a/b.rs": "use crate::{a::{self, C}};\npub struct B(C);",
        "a/c.rs": "// super::B\npub struct C;\n#[cfg(test)]\nmod tests {\nuse crate::a::B;\n}",
    }
    assert Crate(files).circles() == []
    assert Crate({**files, "a/c.rs": "pub struct C(Box<super::B>);"}).circles() == ["a/b a/c"]
    parent = {"a/mod.rs": "mod b;\npub use b::B;\npub struct C(Box<B>);"}
    assert Crate({**files, **parent}).circles() == ["a a/b"]

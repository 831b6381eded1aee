//! The features, packages and targets of Cargo.

use rustc_hash::FxHashSet;

use super::{Named, Program, Runner, from_toml};
use crate::surface::scope::Scope;
use crate::surface::tree::Tree;
use crate::syntax::arguments::{Grammar, lists};
use crate::syntax::{Member, Value, parsers};
use crate::text::Span;
use crate::text::paths::{self, file_name, parent};

const CARGO: Runner =
    Runner { is_main_file: |path| file_name(path) == "Cargo.toml", is_run_anywhere: true, ..Runner::PLAIN };

pub static FEATURES: Runner =
    Runner { noun: "feature", tasks: features, programs: &[naming("-F --features")], ..CARGO };

pub static PACKAGES: Runner = Runner { noun: "package", tasks: packages, programs: &[naming("-p --package")], ..CARGO };

pub static TARGETS: Runner = Runner {
    noun: "target",
    tasks: targets,
    as_files: |name| {
        let folders = ["src/bin", "examples", "tests", "benches"].iter();
        folders.flat_map(|folder| [format!("{folder}/{name}.rs"), format!("{folder}/{name}/main.rs")]).collect()
    },
    programs: &[naming("--bin --example --test --bench")],
    ..CARGO
};

const fn naming(flags: &'static str) -> Program {
    Program {
        name: "cargo",
        grammar: Grammar {
            with_value: "-F --features -p --package --bin --example --test --bench --target --profile --manifest-path",
            switches: "-r --release -q -v --workspace --all --all-features --all-targets --lib --locked --doc",
        },
        naming: flags,
        takes_later_flags: true,
        named: builds_own_code,
        ..Program::PLAIN
    }
}

/// `cargo add` and `cargo install` name another crate's features.
fn builds_own_code<'w>(operands: &[&'w str]) -> Named<'w> {
    let verb = operands.iter().find(|word| !word.starts_with('+'))?;
    lists("build b check c test t run r bench clippy doc nextest", verb).then(|| (Vec::new(), false))
}

fn dependencies<'v, 'a>(root: &'v Value<'a>) -> Vec<&'v Member<'a>> {
    let mut all = Vec::new();
    root.walk(&mut |table| {
        all.extend(
            table
                .members()
                .iter()
                .filter(|list| list.key.ends_with("dependencies"))
                .flat_map(|list| list.value.members()),
        );
    });
    all
}

fn features(_: &str, text: &str) -> Scope {
    from_toml(text, |root, scope| {
        scope.add_keys(root.members_of("features"));
        scope.add_alias("default", Span::default());
        let optional = dependencies(root).into_iter().filter(|dependency| dependency.value.is_true("optional"));
        optional.for_each(|dependency| scope.add_alias(&dependency.key, dependency.key_span));
        // A dependency's feature.
        scope.patterns.extend(dependencies(root).iter().map(|one| (format!("{}/", one.key), String::new())));
        scope.patterns.extend(name_of(root).and_then(Value::as_str).map(|name| (format!("{name}/"), String::new())));
    })
}

fn name_of<'v, 'a>(root: &'v Value<'a>) -> Option<&'v Value<'a>> {
    root.get("package")?.get("name")
}

/// A dependency can be built by its name too.
fn packages(_: &str, text: &str) -> Scope {
    from_toml(text, |root, scope| {
        scope.add_strings(name_of(root));
        dependencies(root).iter().for_each(|dependency| scope.add_alias(&dependency.key, dependency.key_span));
    })
}

fn targets(_: &str, text: &str) -> Scope {
    from_toml(text, |root, scope| {
        scope.add_strings(name_of(root));
        let declared = ["bin", "example", "test", "bench"].iter().flat_map(|kind| root.items_of(kind));
        declared.for_each(|target| scope.add_strings(target.get("name")));
    })
}

/// The name of each program of the package in `folder`, the file at which it starts, and the package's name.
pub fn programs(tree: &Tree, folder: &str, manifest: &str) -> Vec<(String, String, String)> {
    let Some(Ok(root)) = parsers::toml(manifest) else { return Vec::new() };
    let Some(package) = name_of(&root).and_then(Value::as_str) else { return Vec::new() };
    let declared = root
        .items_of("bin")
        .iter()
        .filter_map(|bin| Some((bin.str_of("name")?, bin.str_of("path").unwrap_or("src/main.rs"))));
    let mut all: Vec<(String, String)> = declared
        .chain([(package, "src/main.rs")])
        .filter_map(|(name, path)| Some((name.to_owned(), paths::join(folder, path)?)))
        .collect();
    let bins = paths::join(folder, "src/bin").unwrap_or_default();
    all.extend(
        tree.files_under(&bins)
            .filter(|path| parent(path) == bins)
            .map(|path| (paths::stem(path).to_owned(), path.to_owned())),
    );
    let mut seen = FxHashSet::default();
    all.retain(|(_, path)| tree.has_file(path) && seen.insert(path.clone()));
    all.into_iter().map(|(name, path)| (name, path, package.to_owned())).collect()
}

//! Gradle's catalogues and scripts, and Maven's pom.xml.

use roxmltree::{Document, Node};

use super::range::Dialect;
use super::{Manifest, Standing, at, quoted};
use crate::syntax::{Value, parsers};
use crate::text::{Span, names};

/// What a script or a catalogue calls the version of a platform, and its name here.
const PLATFORMS: &[(&str, &str, Dialect)] = &[
    ("compileSdk", "compilesdk", Dialect::AtLeast),
    ("minSdk", "minsdk", Dialect::Exact),
    ("targetSdk", "targetsdk", Dialect::Exact),
    ("jvmToolchain", "java", Dialect::AtLeast),
    ("JavaLanguageVersion", "java", Dialect::AtLeast),
    ("sourceCompatibility", "java", Dialect::AtLeast),
];
const JAVA_PROPERTIES: &[&str] = &["java.version", "maven.compiler.release", "maven.compiler.source"];

/// Java 8 was called 1.8.
fn add_platform(manifest: &mut Manifest, name: &str, dialect: Dialect, version: &str, span: Span) {
    manifest.add(Standing::Runtime, name, dialect, version.strip_prefix("1.").unwrap_or(version), span);
}

/// A library counts under the name of its version. One with a version of its own is an exception to that.
pub fn catalogue(manifest: &mut Manifest) {
    let Some(Ok(root)) = parsers::toml(manifest.text) else { return };
    for version in root.members_of("versions") {
        let key = names::fold(&version.key);
        match PLATFORMS.iter().find(|(known, ..)| key.ends_with(&names::fold(known))).zip(version.value.string()) {
            Some(((_, name, dialect), written)) => add_platform(manifest, name, *dialect, written.text, written.span),
            None => manifest.add_value(Standing::Dependency, &version.key, Dialect::Exact, Some(&version.value)),
        }
    }
    for library in root.members_of("libraries").iter().chain(root.members_of("plugins")).map(|one| &one.value) {
        let shared =
            at(library, &["version", "ref"]).and_then(Value::as_str).and_then(|key| at(&root, &["versions", key]));
        if let Some(name) = library.first_of(&["module", "name", "id"]).and_then(Value::as_str) {
            manifest.add_value(
                Standing::Dependency,
                name,
                Dialect::Exact,
                shared.or(library.get("version")).or(Some(library)),
            );
        }
    }
}

pub fn script(manifest: &mut Manifest) {
    let text = manifest.text;
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*'])) {
        let strings: Vec<&str> = quoted(line).collect();
        let platform =
            PLATFORMS.iter().find_map(|(mark, name, dialect)| Some((line.split_once(mark)?.1, name, dialect)));
        if let Some((rest, name, dialect)) = platform {
            let mut numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|number| !matches!(*number, "" | "1"));
            add_platform(manifest, name, *dialect, numbers.next().unwrap_or_default(), Span::of(line, text));
        } else if let ([id, version], true) = (&strings[..], line.contains(" version ")) {
            manifest.add_written(
                Standing::Dependency,
                if line.starts_with("kotlin(") { "kotlin" } else { id },
                Dialect::Exact,
                version,
            );
        } else if let [coordinates, ..] = strings[..]
            && let [group, artifact, version @ ..] = &coordinates.split(':').collect::<Vec<_>>()[..]
            && group.contains('.')
        {
            let (name, version) = (format!("{group}:{artifact}"), version.first().unwrap_or(&""));
            manifest.add(Standing::Dependency, &name, Dialect::Exact, version, Span::of(coordinates, text));
        }
    }
}

fn child<'d, 't>(node: Node<'d, 't>, name: &str) -> Option<Node<'d, 't>> {
    node.children().find(|child| child.has_tag_name(name))
}

pub fn pom(manifest: &mut Manifest) {
    let Ok(document) = Document::parse(manifest.text) else { return };
    let properties = child(document.root_element(), "properties");
    let value_of = |node: Node<'_, '_>| {
        let name = node.text().and_then(|text| text.strip_prefix("${")?.strip_suffix('}'));
        let own = (node.text().unwrap_or_default().to_owned(), Span::from(node.range()));
        let property = name.and_then(|name| child(properties?, name));
        property.map_or(own, |one| (one.text().unwrap_or_default().to_owned(), Span::from(one.range())))
    };
    for node in document.descendants() {
        if JAVA_PROPERTIES.contains(&node.tag_name().name()) {
            let (version, span) = value_of(node);
            add_platform(manifest, "java", Dialect::AtLeast, &version, span);
        } else if matches!(node.tag_name().name(), "dependency" | "parent" | "plugin")
            && let Some(artifact) = child(node, "artifactId").and_then(|artifact| artifact.text())
        {
            let group = child(node, "groupId").and_then(|group| group.text()).unwrap_or_default();
            let (version, span) = child(node, "version").map_or((String::new(), node.range().into()), value_of);
            manifest.add(Standing::Dependency, &format!("{group}:{artifact}"), Dialect::Exact, &version, span);
        }
    }
}

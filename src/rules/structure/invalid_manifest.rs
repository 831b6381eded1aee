use crate::rules::prelude::*;
use crate::surface::SurfaceFile;
use crate::surface::kind::FileKind;
use crate::surface::manifests::{ROOT_KEYS, servers_of};
use crate::syntax::{Member, Value};
use crate::text::{Span, names, paths};

pub static RULE: Rule = Rule {
    id: "AXC-S012",
    name: "invalid-manifest",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "An MCP config, server.json, MCPB manifest or server card has a fault for which its reader would refuse \
        it.",
    why: "The client skips the server, or the registry or the installer refuses the package, often with no \
        message that names the cause.",
    limits: "It checks required fields, types and the known limits, not the whole schemas. A value that a release \
        script fills in, such as `${VERSION}`, passes.",
    sources: &[
        sources::CLAUDE_MCP,
        "The server.json schema of 2025-12-11: https://github.com/modelcontextprotocol/static",
        "The MCPB manifest: https://github.com/modelcontextprotocol/mcpb",
    ],
    example: Example {
        before: &[(".mcp.json", r#"{"mcpServers": {"post": {"url": "https://post.example/mcp"}}}"#)],
        after: &[(".mcp.json", r#"{"mcpServers": {"post": {"type": "http", "url": "https://post.example/mcp"}}}"#)],
        options: given::NOTHING,
    },
    check,
};

const TEXT: &str = "a string";
const OBJECT: &str = "an object";
const LIST: &str = "an array";

fn check(surface: &Surface, findings: &mut Findings) {
    for file in surface.linted_files().filter(|file| file.kind.is_manifest()) {
        let Some(root) = file.root() else { continue };
        let mut checker = Checker { file, findings };
        match file.kind {
            _ if !root.is_object() => checker.fault(
                root.head(),
                format!("This file holds {}, not an object.", root.type_name()),
                "Make it an object.",
            ),
            FileKind::McpConfig => checker.config(root),
            FileKind::ServerJson => checker.server_json(root),
            FileKind::McpbManifest => checker.mcpb(root),
            // The older, informal kind of card has no fixed fields.
            _ if root.has("serverInfo") || !(root.has("$schema") || file.path.contains("server-card")) => {}
            _ => checker.require(
                root,
                "The server card",
                &[("$schema", TEXT), ("name", TEXT), ("version", TEXT), ("description", TEXT)],
            ),
        }
    }
}

struct Checker<'c, 'a> {
    file: &'c SurfaceFile<'a>,
    findings: &'c mut Findings,
}

impl Checker<'_, '_> {
    fn fault(&mut self, span: Span, message: String, help: &str) {
        self.findings.add(self.file.at(span), message, help);
    }

    fn allow(&mut self, object: &Value, fields: &[(&str, &str)]) {
        for (key, wanted) in fields {
            if let Some(value) = object.get(key).filter(|value| value.type_name() != *wanted) {
                self.fault(
                    value.head(),
                    format!("`{key}` is {}.", value.type_name()),
                    &format!("It must be {wanted}."),
                );
            }
        }
    }

    fn require(&mut self, object: &Value, what: &str, fields: &[(&str, &str)]) {
        let missing: Vec<&str> = fields.iter().map(|(key, _)| *key).filter(|key| !object.has(key)).collect();
        if let Some(first) = missing.first() {
            self.fault(
                object.misspelt(first).map_or(object.head(), |member| member.key_span),
                format!("{what} lacks {}.", phrase::names(&missing)),
                "Add what is required.",
            );
        }
        self.allow(object, fields);
    }

    fn choose(&mut self, object: &Value, key: &str, choices: &[&str]) {
        if let Some(value) = object.string_of(key).filter(|value| !choices.contains(&value.text)) {
            self.fault(
                value.span,
                format!("{} is no valid `{key}` here.", code(value.text)),
                &format!("Use {}.", phrase::join(choices, "or")),
            );
        }
    }

    fn config(&mut self, root: &Value) {
        let path = self.file.path;
        let is_claude = paths::file_name(path) == ".mcp.json";
        let wanted = match () {
            () if paths::ends_with(path, ".vscode/mcp.json") => Some("servers"),
            () if is_claude
                || paths::ends_with(path, ".cursor/mcp.json")
                || path.ends_with("claude_desktop_config.json") =>
            {
                Some("mcpServers")
            }
            () => None,
        };
        let is_root_key =
            |member: &&Member| ROOT_KEYS.iter().any(|key| names::misspelling_of(&member.key, [*key]).is_some());
        if let Some((wanted, given)) =
            wanted.filter(|wanted| !root.has(wanted)).zip(root.members().iter().find(is_root_key))
        {
            let message = format!("This file's reader looks for `{wanted}`, not {}.", code(&given.key));
            self.findings.add(self.file.at(given.key_span), message, "Rename the key.").replace(Some(wanted), false);
        }
        self.allow(root, &wanted.map(|key| (key, OBJECT)).into_iter().collect::<Vec<_>>());
        for server in servers_of(root) {
            self.server(server, is_claude, wanted.is_some());
        }
    }

    fn server(&mut self, server: &Member, is_claude: bool, is_reader_known: bool) {
        let (settings, name) = (&server.value, code(&server.key));
        let has_url = settings.first_of(&["url", "httpUrl", "serverUrl"]).is_some();
        let kind = settings.str_of("type");
        let fault = match kind {
            _ if !settings.is_object() && !is_reader_known => return,
            _ if !has_url && !settings.has("command") && (is_reader_known || settings.has("args")) => {
                Some(("has neither `command` nor `url`", "Add one of them."))
            }
            Some("stdio") if !settings.has("command") => {
                Some(("is of type `stdio`, but has no `command`", "Add it, or correct `type`."))
            }
            Some("http" | "sse" | "streamable-http") if !has_url => {
                Some(("is remote, but has no `url`", "Add it, or correct `type`."))
            }
            None if is_claude && has_url && !settings.has("command") => {
                Some(("has a `url` and no `type`, so Claude Code skips it", "Add `\"type\": \"http\"`."))
            }
            _ => None,
        };
        if let Some((fault, help)) = fault {
            self.findings
                .add(self.file.at(server.key_span), format!("The server {name} {fault}."), help)
                .subject(&server.key);
        }
        if !is_reader_known {
            return;
        }
        if is_claude {
            self.choose(settings, "type", &["stdio", "http", "streamable-http", "sse", "ws"]);
        }
        self.allow(settings, &[("command", TEXT), ("url", TEXT), ("args", LIST), ("env", OBJECT), ("headers", OBJECT)]);
        let variables = settings.members_of("env").iter().map(|variable| &variable.value).filter(|_| is_claude);
        if let Some(value) = settings.items_of("args").iter().chain(variables).find(|value| value.as_str().is_none()) {
            self.fault(
                value.head(),
                format!("An argument or variable of {name} is {}.", value.type_name()),
                "Put it in quotes.",
            );
        }
    }

    fn version(&mut self, object: &Value) {
        let is_range = |version: &str| {
            version == "latest"
                || version.starts_with(['^', '~', '>', '='])
                || version.contains('*')
                || version.ends_with(".x")
                || version.contains("||")
        };
        if let Some(version) = object.string_of("version").filter(|version| is_range(version.text)) {
            self.fault(version.span, format!("{} is not one version.", code(version.text)), "Name an exact version.");
        }
    }

    fn server_json(&mut self, root: &Value) {
        self.require(root, "server.json", &[("name", TEXT), ("description", TEXT), ("version", TEXT)]);
        self.allow(root, &[("packages", LIST), ("remotes", LIST)]);
        self.version(root);
        let is_name = |name: &str| {
            let is_part = |part: &str| {
                !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
            };
            name.len() <= 200 && name.split_once('/').is_some_and(|(space, name)| is_part(space) && is_part(name))
        };
        if let Some(name) = root.string_of("name").filter(|name| !is_name(name.text) && !name.text.contains('{')) {
            self.fault(
                name.span,
                format!("{} is no registry name.", code(name.text)),
                "Use `namespace/name`, such as `com.example/post`.",
            );
        }
        if let Some((text, length)) = root
            .string_of("description")
            .map(|text| (text, text.text.chars().count()))
            .filter(|(_, length)| !(1..=100).contains(length))
        {
            self.fault(text.span, format!("The description has {length} characters."), "The registry takes 1 to 100.");
        }
        for package in root.items_of("packages") {
            self.require(
                package,
                "This package",
                &[("registryType", TEXT), ("identifier", TEXT), ("transport", OBJECT)],
            );
            self.version(package);
            package
                .get("transport")
                .into_iter()
                .for_each(|transport| self.choose(transport, "type", &["stdio", "streamable-http", "sse"]));
        }
        for remote in root.items_of("remotes") {
            self.require(remote, "This remote", &[("type", TEXT), ("url", TEXT)]);
            self.choose(remote, "type", &["streamable-http", "sse"]);
        }
    }

    fn mcpb(&mut self, root: &Value) {
        self.require(
            root,
            "The manifest",
            &[("name", TEXT), ("version", TEXT), ("description", TEXT), ("author", OBJECT), ("server", OBJECT)],
        );
        self.allow(root, &[("tools", LIST)]);
        if let Some(server) = root.get("server").filter(|server| server.is_object()) {
            // A `uv` server is started from its pyproject.toml.
            let required = [("type", TEXT), ("entry_point", TEXT), ("mcp_config", OBJECT)];
            self.require(server, "`server`", &required[..if server.str_of("type") == Some("uv") { 2 } else { 3 }]);
            self.choose(server, "type", &["node", "python", "binary", "uv"]);
        }
    }
}

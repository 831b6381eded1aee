//! The services of Compose.

use super::{Named, Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::syntax::yaml;
use crate::text::Span;
use crate::text::paths::{extension, file_name, parent};

pub static RUNNER: Runner = Runner {
    noun: "service",
    is_main_file: is_compose_file,
    is_included_file: is_compose_file,
    tasks,
    is_run_anywhere: true,
    programs: &[program("docker compose"), program("docker-compose"), program("podman compose")],
    ..Runner::PLAIN
};

const fn program(name: &'static str) -> Program {
    Program {
        name,
        grammar: Grammar {
            with_value: "-f --file -p --project-name --profile --env-file --project-directory -e --env -u --user -w \
                --workdir -v --volume --scale --tail -n --since -t --timeout --entrypoint --name --build-arg --pull",
            switches: "-d --detach --build --rm -T -i -it --wait --force-recreate --remove-orphans --follow \
                --service-ports -q --quiet --watch",
        },
        verbs: "up start stop restart build pull logs exec run",
        named: services,
        ..Program::PLAIN
    }
}

fn services<'w>(operands: &[&'w str]) -> Named<'w> {
    match operands {
        ["up" | "start" | "stop" | "restart" | "build" | "pull" | "logs" | "exec" | "run", name, ..] => {
            Some((vec![name], false))
        }
        _ => None,
    }
}

fn is_compose_file(path: &str) -> bool {
    let is_named_so = file_name(path).split(['.', '-', '_']).any(|word| word == "compose");
    matches!(extension(path), "yml" | "yaml")
        && (is_named_so || parent(path).ends_with("compose"))
        && !path.contains("workflows/")
}

fn tasks(_: &str, text: &str) -> Scope {
    let Ok(root) = yaml::parse_within(text, Span::of(text.trim_start_matches('\u{feff}'), text)) else {
        return Scope::open("it cannot be read");
    };
    let mut scope = Scope::default();
    scope.add_keys(root.members_of("services"));
    if root.has("include") || scope.get("<<").is_some() {
        scope.open = Some("it includes other services");
    }
    scope
}

//! The files that an import leads to.

use crate::drift::Project;
use crate::surface::kind::{FileKind, is_borrowed, is_sample, is_test, is_test_code};
use crate::surface::packages::{Package, Registry};
use crate::surface::tree::Presence;
use crate::syntax::Value;
use crate::text::names;
use crate::text::paths::{self, extension, file_name, parent};

const SCRIPT_ENDINGS: &[&str] = &["ts", "tsx", "mts", "js", "jsx", "mjs"];

/// The paths of the module that a file or a sample in `folder` imports. None if it is not the project's.
pub fn resolve(project: &Project, language: &str, folder: &str, module: &str) -> Vec<String> {
    let is_relative = module.starts_with('.') || module.starts_with("@/");
    let key = [language, if is_relative { folder } else { "" }, module].join("\n");
    let find = || match language {
        "py" => python(project, folder, module).into_iter().collect(),
        "go" => go_folder(project, module).map(|folder| go_package(project, &folder)).unwrap_or_default(),
        _ => script(project, folder, module).into_iter().collect(),
    };
    project.modules.borrow_mut().entry(key).or_insert_with(find).clone()
}

/// If an import means a part of the project that is not there: the folder or the manifest that would have it.
pub fn lacking(project: &Project, language: &str, module: &str) -> Option<String> {
    let tree = project.tree;
    // It may be a folder, compiled, generated or in a submodule.
    let is_absent = |path: &str| {
        let is_namesake = |other: &str| parent(other) == parent(path) && paths::stem(other) == file_name(path);
        tree.presence(path) == Presence::Absent
            && !tree.is_ignored(path)
            && !tree.files_under(parent(path)).any(is_namesake)
    };
    match language {
        "py" => {
            let (top, rest) = module.split_once('/')?;
            let folder = python_package(project, top)?;
            let start = project.other(&format!("{folder}/__init__.py"))?.text;
            let is_spread = ["__path__", "sys.modules", "meta_path"].iter().any(|mark| start.contains(mark))
                || tree.named(top).count() > 1
                    && tree.named(rest.split('/').next()?).any(|other| !paths::is_within(other, folder));
            let path = paths::join(folder, rest)?;
            let first = paths::ancestors(&path).filter(|above| is_absent(above)).last()?;
            let is_made = tree.is_ignored(&format!("{first}.py"))
                || file_name(first).starts_with('_')
                || file_name(first).contains("pb2");
            (!is_spread && !is_made).then(|| folder.to_owned())
        }
        "go" => {
            let folder = go_folder(project, module).filter(|folder| !folder.is_empty() && is_absent(folder))?;
            // Another major version is another module.
            (!folder.split('/').any(names::is_version)).then(|| "go.mod".to_owned())
        }
        _ => {
            let package = npm_package(project, module)?;
            let (subpath, exports) =
                (format!(".{}", &module[package.name().len()..]), package.fields.members_of("exports"));
            let is_listed = exports.iter().any(|one| one.key.starts_with('.'));
            let is_exported =
                exports.iter().any(|one| one.key == subpath || one.key.ends_with('/') || one.key.contains('*'));
            let is_final = !package.fields.has("publishConfig")
                || package.fields.members_of("publishConfig").iter().all(|one| one.key == "access");
            (is_listed && is_final && !is_exported && subpath != ".")
                .then(|| project.files[package.file].path.to_owned())
        }
    }
}

pub fn python_file(project: &Project, base: &str) -> Option<String> {
    [format!("{base}/__init__.py"), format!("{base}.py")].into_iter().find(|path| project.tree.has_file(path))
}

/// The one folder that is this package, and no part of another.
pub fn python_package<'p>(project: &'p Project, name: &str) -> Option<&'p str> {
    let is_package = |folder: &str| paths::join(folder, "__init__.py").is_some_and(|path| project.tree.has_file(&path));
    let mut tops = project.tree.named(name).filter(|folder| {
        let inside = format!("{folder}/a");
        file_name(folder) == name
            && is_package(folder)
            && !is_package(parent(folder))
            && !(is_test(&inside) || is_sample(parent(folder)) || is_borrowed(&inside))
    });
    tops.next().filter(|_| tops.next().is_none())
}

fn python(project: &Project, folder: &str, module: &str) -> Option<String> {
    if module.starts_with('.') {
        return python_file(project, &paths::join(folder, module)?);
    }
    let (top, rest) = module.split_once('/').unwrap_or((module, ""));
    python_file(project, &paths::join(python_package(project, top)?, rest)?)
}

/// The path of each module, and its folder.
pub fn go_modules<'p>(project: &'p Project) -> impl Iterator<Item = (&'p str, &'p str)> {
    let manifests = project.files.iter().filter(|file| file.kind == FileKind::GoMod);
    manifests.filter_map(|file| {
        Some((file.text.lines().find_map(|line| line.strip_prefix("module "))?.trim(), parent(file.path)))
    })
}

pub fn go_folder(project: &Project, import: &str) -> Option<String> {
    let own = go_modules(project).filter(|(module, _)| paths::is_within(import, module));
    let (module, folder) = own.max_by_key(|(module, _)| module.len())?;
    paths::join(folder, &import[module.len()..])
}

pub fn go_package(project: &Project, folder: &str) -> Vec<String> {
    let own = project.tree.files_under(folder).filter(|path| parent(path) == folder && extension(path) == "go");
    own.filter(|path| !path.ends_with("_test.go")).map(str::to_owned).collect()
}

/// The file that a path names, with or without its ending. TypeScript's files go by `.js`.
fn script_file(project: &Project, path: &str) -> Option<String> {
    let is_script = SCRIPT_ENDINGS.contains(&extension(path)) || extension(path) == "cjs";
    let bare = if is_script { path.rsplit_once('.')?.0.trim_end_matches(".d") } else { path };
    let all = ["", "/index"]
        .iter()
        .flat_map(|index| SCRIPT_ENDINGS.iter().map(move |ending| format!("{bare}{index}.{ending}")));
    [path.to_owned()]
        .into_iter()
        .filter(|_| is_script && !path.contains(".d."))
        .chain(all)
        .find(|path| project.tree.has_file(path))
}

/// The source of a file that a package names, which its build may make.
pub fn source_of(project: &Project, package_folder: &str, built: &str) -> Option<String> {
    const OUTPUTS: &[&str] = &[".", "dist", "build", "lib", "out", "esm", "cjs", "types"];
    let inner: Vec<&str> = built.split('/').skip_while(|folder| OUTPUTS.contains(folder)).collect();
    let places = [format!("src/{}", inner.join("/")), built.to_owned(), inner.join("/")];
    places.iter().find_map(|place| script_file(project, &paths::join(package_folder, place)?))
}

fn npm_package<'p, 'a>(project: &'p Project<'_, 'a>, module: &str) -> Option<&'p Package<'a>> {
    let is_meant = |package: &&Package| {
        package.registry == Registry::Npm
            && !package.name().is_empty()
            && paths::is_within(module, package.name())
            && !is_test_code(project.files[package.file].path)
    };
    project.packages().iter().filter(is_meant).max_by_key(|package| package.name().len())
}

fn script(project: &Project, folder: &str, module: &str) -> Option<String> {
    if module.starts_with('.') {
        return script_file(project, &paths::join(folder, module)?);
    }
    if let Some(rest) = module.strip_prefix("@/") {
        let package = project.tree.npm_folder(folder)?;
        return script_file(project, &paths::join(package, &format!("src/{rest}"))?);
    }
    let package = npm_package(project, module)?;
    let subpath = format!(".{}", &module[package.name().len()..]);
    let entry = match package.fields.get("exports") {
        Some(exports) if exports.members().iter().any(|one| one.key.starts_with('.')) => exports.get(&subpath),
        exports => exports.or(package.fields.first_of(&["module", "main"])).filter(|_| subpath == "."),
    };
    let mut built = Vec::new();
    entry?.walk(&mut |value: &Value| built.extend(value.as_str()));
    let is_written_by_hand =
        |path: &&str| paths::join(package.folder, path).is_some_and(|path| project.tree.has_file(&path));
    let (types, code): (Vec<&str>, Vec<&str>) = built.into_iter().partition(|path| path.contains(".d."));
    let mut sources = code.iter().map(|path| source_of(project, package.folder, path));
    // Each platform may have an entry of its own.
    sources
        .next()?
        .filter(|first| !types.iter().any(is_written_by_hand) && sources.all(|other| other.as_ref() == Some(first)))
}

//! The files that make up a program, as far as they can be seen without asking it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pardal_core::{Digests, Program};
use sha2::{Digest, Sha256};

/// A program may write to any other file that it is given, but not to these.
const CODE_ENDINGS: [&str; 14] = [
    "cjs", "exe", "jar", "java", "jl", "js", "lua", "mjs", "php", "pl", "py", "r", "rb", "sh",
];

/// The words of a command that may be files, also as in `--model=net.bin`.
fn named_files(program: &Program) -> impl Iterator<Item = &str> {
    (program.command.iter()).map(|word| match word.split_once('=') {
        Some((option, value)) if option.starts_with('-') => value,
        _ => word,
    })
}

/// The files that the command names, and the modules beside a Python script that it imports.
pub(super) fn of_program(program: &Program) -> Digests {
    let mut digests = Digests::default();
    // Each with the folder from which Python finds modules: the script's, or ours after `-m`.
    let mut waiting = Vec::new();
    for name in named_files(program) {
        let modules = [name.to_owned(), format!("{name}.__main__")];
        let modules = modules.iter().flat_map(|module| files_of(module));
        waiting.extend(modules.map(|file| (file, PathBuf::new())));
        waiting.push((name.into(), folder_of(Path::new(name)).to_owned()));
    }
    while let Some((file, root)) = waiting.pop() {
        let name = file.display().to_string();
        let path = program.directory.join(&name);
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_code = name == program.command[0] || CODE_ENDINGS.iter().any(|code| ending == *code);
        let known = if is_code {
            &mut digests.code
        } else {
            &mut digests.data
        };
        if !known.contains_key(&name)
            && let Some(digest) = digest(&path)
        {
            if ending == "py" {
                for module in imports(&fs::read_to_string(&path).unwrap_or_default()) {
                    let folder = match module.bytes().take_while(|&byte| byte == b'.').count() {
                        0 => &root,
                        dots => file.ancestors().nth(dots).unwrap_or(&root),
                    };
                    waiting.extend(files_of(&module).map(|own| (folder.join(own), root.clone())));
                }
            }
            known.insert(name, digest);
        }
    }
    digests
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// Every module that the script's `import` statements could mean.
fn imports(script: &str) -> Vec<String> {
    let mut modules = Vec::new();
    let mut lines = script.lines().filter_map(|line| line.split('#').next());
    while let Some(mut line) = lines.next().map(str::to_owned) {
        let is_import = ["from ", "import "]
            .iter()
            .any(|word| line.trim_start().starts_with(word));
        while is_import
            && (line.contains('(') && !line.contains(')') || line.ends_with('\\'))
            && let Some(next) = lines.next()
        {
            line = format!("{line} {next}");
        }
        let words = line.split([' ', '\t', ',', '(', ')', ';', '\\', '\u{feff}']);
        match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
            ["import", ref names @ ..] => modules.extend(names.iter().map(|&name| name.to_owned())),
            ["from", package, "import", ref names @ ..] => {
                let dot = if package.ends_with('.') { "" } else { "." };
                modules.extend(names.iter().map(|name| format!("{package}{dot}{name}")));
            }
            _ => {}
        }
    }
    modules
}

/// The files that importing `module` may run, those of the packages around it too.
fn files_of(module: &str) -> impl Iterator<Item = PathBuf> {
    let mut path = PathBuf::new();
    let parts = module.split('.').filter(|part| !part.is_empty());
    parts.flat_map(move |part| {
        path.push(part);
        [path.with_extension("py"), path.join("__init__.py")]
    })
}

pub(super) fn of_this_program() -> Option<String> {
    static DIGEST: LazyLock<Option<String>> =
        LazyLock::new(|| digest(&std::env::current_exe().ok()?));
    DIGEST.clone()
}

fn digest(path: &Path) -> Option<String> {
    // Opening a pipe could wait for ever.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let (mut file, mut digest) = (BufReader::new(file), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf().ok()? {
        let count = chunk.len();
        digest.update(chunk);
        file.consume(count);
    }
    Some(hex::encode(digest.finalize()))
}

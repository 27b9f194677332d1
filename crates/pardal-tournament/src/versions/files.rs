//! The files that make up a program, as far as they can be seen without asking it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pardal_core::Digests;
use sha2::{Digest, Sha256};

use crate::Program;

/// A program may write to any other file that it is given, but not to these.
const CODE_ENDINGS: [&str; 14] = [
    "cjs", "exe", "jar", "java", "jl", "js", "lua", "mjs", "php", "pl", "py", "r", "rb", "sh",
];

/// The words of a command that may be files, also as in `--model=net.bin`.
pub(super) fn named_files(program: &Program) -> impl Iterator<Item = &str> {
    (program.command.iter()).map(|word| match word.split_once('=') {
        Some((option, value)) if option.starts_with('-') => value,
        _ => word,
    })
}

/// The files that the command names, and the modules beside a Python script that it imports.
pub(super) fn of_program(program: &Program) -> Digests {
    let mut digests = Digests::default();
    // A name with no ending may be a module, as in `python3 -m agent`.
    let names = named_files(program).flat_map(|name| [name.to_owned(), format!("{name}.py")]);
    let mut waiting = Vec::from_iter(names);
    while let Some(name) = waiting.pop() {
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
                let folder = Path::new(&name).parent().unwrap_or(Path::new(""));
                let modules = imports(&fs::read_to_string(&path).unwrap_or_default());
                waiting
                    .extend((modules.iter()).map(|file| folder.join(file).display().to_string()));
            }
            known.insert(name, digest);
        }
    }
    digests
}

/// Every file that the script's `import` lines could mean, as seen from its folder.
fn imports(script: &str) -> Vec<PathBuf> {
    let mut modules = Vec::new();
    for line in script.lines().filter_map(|line| line.split('#').next()) {
        let words = line.split([' ', '\t', ',', '(', ')', ';', '\u{feff}']);
        match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
            ["import", ref names @ ..] => modules.extend(names.iter().map(|&name| name.to_owned())),
            ["from", package, "import", ref names @ ..] => {
                modules.push(package.to_owned());
                modules.extend(names.iter().map(|name| format!("{package}.{name}")));
            }
            _ => {}
        }
    }
    let files = |module: String| {
        let path = PathBuf::from_iter(module.split('.').filter(|part| !part.is_empty()));
        [path.with_extension("py"), path.join("__init__.py")]
    };
    modules.into_iter().flat_map(files).collect()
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

//! Knows the files of release 0.1.0, which kept no ledger, by their form.

use std::path::Path;

use pardal_draw::Figure;

/// How each file with a fixed name began.
const BEGINNINGS: [(&str, &str); 12] = [
    (
        "win-rates.csv",
        "game,first,second,games,first_wins,draws,second_wins,first_win_rate,",
    ),
    (
        "standings.csv",
        "game,agent,side,role,games,wins,draws,losses,win_rate,score,",
    ),
    (
        "ratings.csv",
        "game,agent,side,role,elo,low,high,first_advantage,",
    ),
    (
        "comparisons.csv",
        "game,agent,opponent,clusters,games,wins,draws,losses,difference,",
    ),
    (
        "by-opening.csv",
        "game,opening,games,first_wins,draws,second_wins,first_score,",
    ),
    ("analysis.json", "{\"log\":\""),
    (
        "accuracy.csv",
        "game,agent,side,role,decisions,blunders,blunder_rate,",
    ),
    (
        "blunders-by-ply.csv",
        "game,agent,side,role,ply,decisions,blunders,",
    ),
    (
        "grade.csv",
        "game,agent,side,role,decisions,blunders,blunder_rate,",
    ),
    (
        "grade-positions.csv",
        "game,position,side,winner,agent,move,blunder,",
    ),
    ("pentomino-openings.csv", "move,replies,winner,refutation"),
    ("pentomino-proofs.csv", "move,winner,proof"),
];

pub(super) fn could_have_written(name: &str, content: &[u8]) -> bool {
    let text = String::from_utf8_lossy(content);
    if let Some((_, beginning)) = BEGINNINGS.iter().find(|(known, _)| *known == name) {
        return text.starts_with(beginning);
    }
    let (path, extension) = name.rsplit_once('.').unwrap_or_default();
    match extension {
        _ if Path::new(name).starts_with(crate::paper::FOLDER) => false,
        "html" => text.contains("<title>Pardal report: "),
        "svg" | "png" => Figure::could_have_drawn(content),
        "md" => text.starts_with("**") && text.contains(": |") && text.contains("95%"),
        "tex" => text.contains(&format!("\\label{{{}}}", path.replace("tables/", "tab:"))),
        _ => false,
    }
}

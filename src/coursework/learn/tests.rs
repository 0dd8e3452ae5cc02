//! Learning from references whose replies are the engine's, rewritten. They need no compiler.

use super::*;
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::judge::tests::{options, saying};
use crate::coursework::suite::Step;
use crate::game::standard::Coursework;

fn learn(says: &(dyn Fn(Step, String) -> String + Sync), keeps_rules: bool) -> Result<Lesson, Refusal> {
    let reference = Reference { program: &saying(says), name: "ref".into(), sha256: String::new(), keeps_rules };
    reference.learn(Coursework::built_in(), options())
}

#[test]
fn messages_marks_and_the_board_are_learnt() {
    let says =
        |_, reply: String| reply.replace("enter a number", "your box").replace("  O  ", "  @  ").replace('_', "=");
    let Ok(Lesson { coursework, not_learnt, .. }) = learn(&says, false) else { panic!("it is refused") };
    assert_eq!(coursework.messages.r#move.0, "Player {player}, your box: ");
    assert!(
        coursework.game.marks == ['@', 'X']
            && coursework.screen.board[2] == "=====|=====|====="
            && not_learnt.is_empty()
    );
}

#[test]
fn a_reference_with_a_bug_is_learnt_only_with_the_rules_kept() {
    let says = |step, reply: String| match step {
        Step::Over { at: 7, .. } => reply.replace("Player 2 wins!", "Drawn.").replace("A tied game!", "Drawn."),
        _ => reply.replace("A tied game!", "Drawn."),
    };
    assert!(
        matches!(learn(&says, false), Err(Refusal::Finding(found)) if found.defect == Defect::Logic(Logic::TieForWin))
    );
    let Ok(Lesson { coursework, not_learnt, .. }) = learn(&says, true) else { panic!("it is refused") };
    assert!(coursework.messages.tie.0 == "\nDrawn." && !not_learnt.is_empty());
    assert_eq!(coursework.game.win_length, Coursework::built_in().game.win_length);
}

#[test]
fn what_no_file_can_express_is_refused_with_its_cause() {
    let cause = |says: &(dyn Fn(Step, String) -> String + Sync)| match learn(says, false) {
        Err(Refusal::Inexpressible(why)) => why,
        _ => panic!("it is not refused for its output"),
    };
    let padded =
        |_, reply| (0..10).fold(reply, |reply: String, at| reply.replace(&format!("  {at}  "), &format!("  0{at} ")));
    assert!(matches!(cause(&padded), Inexpressible::Labels(first) if first == ["00", "01", "02"]));
    assert!(matches!(cause(&|_, reply| reply.replace("wins!", "wins!\0")), Inexpressible::NulByte));
    assert!(matches!(cause(&|_, reply| reply.replace("  O  ", "  \x1b[31mO\x1b[0m  ")), Inexpressible::Colours));
}

//! Assessments side by side in one process.

use std::sync::mpsc::channel;
use std::time::Duration;

use crate::base::parallel;
use crate::coursework::check::Plan;
use crate::game::standard::Coursework;
use crate::marking::Settings;
use crate::marking::assess::{Assessment, Assessor, Work};
use crate::program::process::Cancel;
use crate::program::toolchain::Toolchain;
use crate::program::toolchain::tests::with_toolchain;

fn assess(toolchain: &Toolchain, source: &str, progress: &(dyn Fn(usize, usize) + Sync)) -> Assessment {
    let settings = Settings { progress, ..Settings::new(Duration::from_secs(3600), 1) };
    let assessor = Assessor {
        exercise: &Plan::for_marking(Coursework::built_in()),
        toolchain,
        settings,
        marks: true,
        repairs: None,
    };
    assessor.assess(&Work::of_one("zy12345.c".into(), source.into()))
}

#[test]
fn ending_one_assessment_ends_its_programs_and_no_others() {
    with_toolchain(&["gcc"], |toolchain| {
        let (cancel, (report, reports)) = (Cancel::default(), channel());
        // No state of this program comes twice, so only the hour of its timeout would end it.
        let endless = "int main(void) { for (volatile long long n = 0;; n++) {} }";
        let progress = |done, all| {
            cancel.set();
            report.send((done, all)).unwrap();
        };
        let (ended, other) = parallel::join(
            || assess(&toolchain.with_cancel(cancel.clone()), endless, &|_, _| {}),
            || assess(toolchain, include_str!("../../../examples/zy12345.c"), &progress),
        );
        assert!(ended.mark.is_none() && !ended.is_repeatable());
        assert!(other.conforms() && other.mark == Some(Coursework::built_in().full_mark()));
        let (done, all): (Vec<usize>, Vec<usize>) = reports.try_iter().unzip();
        assert_eq!(done.iter().sum::<usize>(), all[0]);
    });
}

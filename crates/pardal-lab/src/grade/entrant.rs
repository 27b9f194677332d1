//! An agent as it is graded in one game.

use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, Control, Error, GameHandle, Origin, Result, Rng};
use pardal_report::accuracy::{Exam, Marks, Sheet};
use pardal_tournament::{AgentEntry, Dial, Experiment, Knob};

use crate::candidate::Candidate;

/// So many positions are timed between two turns of a dial.
const TIMED_AT_ONCE: usize = 16;

pub(super) struct Entrant<'a> {
    agent: &'a AgentEntry,
    /// Who plays for it here.
    form: &'a AgentEntry,
    /// Where it is to be given a budget.
    knob: Option<Knob>,
    handle: AgentHandle,
}

impl<'a> Entrant<'a> {
    pub(super) fn new(
        experiment: &'a Experiment,
        [index, agent]: [usize; 2],
        game: &GameHandle,
        catalogue: &Catalogue,
    ) -> Result<Entrant<'a>> {
        let (agent, form) = (
            &experiment.agents()[agent],
            experiment.agent_in(index, agent),
        );
        if form.seats.len() > 1 {
            return Err(Error::input(format!(
                "`{}` is a mixed team, which only `run` and `sprt` take",
                agent.label
            )));
        }
        let knob = agent
            .cpu_ms
            .map_or(Ok(None), |_| Knob::of(form, game, catalogue))?;
        let handle = handle(
            &knob.map_or(form.clone(), |knob| knob.turned(form, 1)),
            game,
            catalogue,
        )?;
        Ok(Entrant {
            agent,
            form,
            knob,
            handle,
        })
    }

    /// Its empty sheet, which is the same whatever budget it will get.
    pub(super) fn sheet(&self) -> Sheet {
        let mut words = Vec::from_iter(
            self.form
                .programs()
                .flat_map(|program| program.command.clone()),
        );
        words.extend(self.agent.cpu_ms.map(|ms| format!("{ms} ms")));
        Sheet {
            label: self.agent.label.clone(),
            definition: format!("{}\n{}", self.handle.identity(), words.join("\n")),
            sweep: self
                .agent
                .sweep
                .as_ref()
                .map_or(String::new(), |sweep| sweep.family.clone()),
            ..Sheet::default()
        }
    }

    pub(super) fn candidate<'b>(&'b self, exam: &'b Exam) -> Candidate<'b> {
        Candidate::new(exam, &self.agent.label, &self.handle)
    }

    /// Takes the count at which its answers cost its time, if it has one. An agent of Pardal's keeps
    /// that of an `earlier` grading; the code of any other may have changed since.
    pub(super) fn take_budget(
        &mut self,
        exam: &Exam,
        earlier: Option<&Marks>,
        catalogue: &Catalogue,
        control: &Control,
    ) -> Result<Option<u64>> {
        let Some((knob, ms)) = self.knob.zip(self.agent.cpu_ms) else {
            return Ok(None);
        };
        let mut rows = earlier
            .iter()
            .flat_map(|marks| &marks.grades)
            .filter(|_| matches!(self.handle.origin(), Origin::Shipped));
        let known = rows
            .find(|row| row.subject.game == exam.label && row.subject.agent == self.agent.label)
            .and_then(|row| row.budget);
        let mut dial = Dial::new(
            ms,
            knob == Knob::Program,
            Dial::LEAST_SAMPLES.max(exam.questions.len() as u64),
        );
        let (_task, mut asked) = (control.wait("Measuring budgets"), 0);
        let mut order = Vec::from_iter(0..exam.questions.len());
        Rng::new(exam.seed).shuffle(&mut order);
        loop {
            let count = known.unwrap_or(dial.count());
            self.handle = handle(&knob.turned(self.form, count), &exam.game, catalogue)?;
            if known.is_some() || dial.is_settled() {
                return Ok(Some(count));
            }
            // In steps that grow, since a program is started anew for each.
            let indices = (asked..asked + TIMED_AT_ONCE.max(asked / 4))
                .map(|index| order[index % order.len()]);
            let answers = self.candidate(exam).answers(indices, None, control)?;
            dial.record(&Vec::from_iter(answers.iter().map(|own| own.cost)));
            asked += answers.len();
        }
    }
}

fn handle(entry: &AgentEntry, game: &GameHandle, catalogue: &Catalogue) -> Result<AgentHandle> {
    Ok(entry
        .handles(0, std::slice::from_ref(game), catalogue)?
        .remove(0))
}

//! What a report holds, whatever form it is given in.

use super::chart::Chart;
use super::frame::{Frame, polars_has_a_thread};
use super::frame_grid::TitledGrid;
use super::screen::Screen;

/// All that one command has to say.
pub(crate) struct Report<'a> {
    /// A few words, to head the page.
    pub(super) title: String,
    /// What was played, in a line or two.
    pub(super) heading: String,
    /// What stands between the heading and the verdict in a terminal.
    pub(super) details: Screen,
    /// Whether the page has those too. It does unless its charts say the same better.
    pub(super) page_has_details: bool,
    /// One sentence.
    pub(super) verdict: String,
    /// Whether the verdict comes before all else in a terminal, and not after.
    answers_first: bool,
    /// The table that `--format csv` prints.
    pub(super) main: Frame,
    /// Makes all the rest from the main table, if a page or JSON is wanted.
    make_figures: Box<dyn Fn(&Frame) -> Figures + 'a>,
    /// Files that belong with the report, such as the result of a search.
    pub(super) attachments: Vec<NamedFile>,
}

/// What a report has beyond its summary and its main table.
#[derive(Default)]
pub(crate) struct Figures {
    pub(super) frames: Vec<Frame>,
    /// The one of the headline measure first.
    pub(super) charts: Vec<Chart>,
    /// The frames again as people want them.
    pub(super) grids: Vec<TitledGrid>,
}

impl Figures {
    pub(super) fn append(&mut self, more: Self) {
        self.frames.extend(more.frames);
        self.charts.extend(more.charts);
        self.grids.extend(more.grids);
    }
}

/// A file of a report's folder.
#[derive(Clone)]
pub(crate) struct NamedFile {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

impl NamedFile {
    pub(super) fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(heading: String, details: Screen, verdict: String, main: Frame) -> Self {
        Self {
            title: String::new(),
            heading,
            details,
            page_has_details: true,
            verdict,
            answers_first: false,
            main,
            make_figures: Box::new(|_| Figures::default()),
            attachments: Vec::new(),
        }
    }

    pub(super) fn with_page(self, title: String, figures: impl Fn(&Frame) -> Figures + 'a) -> Self {
        Self { title, make_figures: Box::new(figures), ..self }
    }

    /// With the user's own title, on the page and on the first chart.
    pub fn retitled(self, title: String) -> Self {
        let make_figures = self.make_figures;
        let chart_title = title.clone();
        let retitle = move |main: &Frame| {
            let mut figures = make_figures(main);
            if let Some(first) = figures.charts.first_mut() {
                first.retitle(&chart_title);
            }
            figures
        };
        Self { title, make_figures: Box::new(retitle), ..self }
    }

    pub(super) fn with_attachment(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.attachments.push(NamedFile::new(name, bytes));
        self
    }

    pub(super) fn with_details_off_the_page(self) -> Self {
        Self { page_has_details: false, ..self }
    }

    pub(super) fn answering_first(self) -> Self {
        Self { answers_first: true, ..self }
    }

    /// Nothing, if polars can have no thread. The results of a long run should still be printed.
    pub fn figures(&self) -> Option<Figures> {
        polars_has_a_thread().then(|| (self.make_figures)(&self.main))
    }

    /// The main table, and then the others.
    pub(super) fn frames<'f>(&'f self, figures: &'f Figures) -> Vec<&'f Frame> {
        let mut frames = vec![&self.main];
        frames.extend(&figures.frames);
        frames
    }

    pub fn to_text(&self) -> String {
        let mut screen = Screen::default();
        if self.answers_first {
            screen.paragraph(&self.verdict).paragraph(&self.heading).append(&self.details);
        } else {
            screen.paragraph(&self.heading).append(&self.details).paragraph(&self.verdict);
        }
        screen.to_string()
    }
}

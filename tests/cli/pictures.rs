//! What the PNGs show, pixel by pixel.

use std::fs;
use std::io::Cursor;
use std::ops::Range;

use crate::sandbox::{Sandbox, csv_rows, repository};

type Colour = [u8; 3];

const WHITE: Colour = [255, 255, 255];
const GREEDY: Colour = [0, 114, 178];
const TARGET_AWARE: Colour = [230, 159, 0];
const CHASE: Colour = [0, 158, 115];
/// The rows of a title's first line.
const TITLE: Range<usize> = 20..56;

struct Png {
    width: usize,
    height: usize,
    pixels: Vec<Colour>,
}

/// A rectangle of pixels.
#[derive(Clone, Debug)]
struct Patch {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Png {
    fn open(sandbox: &Sandbox, name: &str) -> Self {
        let file = Cursor::new(fs::read(sandbox.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        assert_eq!(frame.bit_depth, png::BitDepth::Eight);
        let (pixels, _) = bytes.as_chunks();
        Self { width: frame.width as usize, height: frame.height as usize, pixels: pixels.to_vec() }
    }

    fn at(&self, x: usize, y: usize) -> Colour {
        self.pixels[y * self.width + x]
    }

    fn whole(&self) -> Patch {
        Patch { columns: 0..self.width, rows: 0..self.height }
    }

    /// The least patch that holds every wanted pixel of `within`, if there are any.
    fn bounds(&self, within: &Patch, wanted: impl Fn(Colour) -> bool) -> Option<Patch> {
        let mut xs = Vec::new();
        let mut ys = Vec::new();
        for y in within.rows.clone() {
            for x in within.columns.clone() {
                if wanted(self.at(x, y)) {
                    xs.push(x);
                    ys.push(y);
                }
            }
        }
        let columns = *xs.iter().min()?..*xs.iter().max()? + 1;
        let rows = *ys.iter().min()?..*ys.iter().max()? + 1;
        Some(Patch { columns, rows })
    }

    fn patch_of(&self, colour: Colour) -> Patch {
        self.bounds(&self.whole(), |pixel| pixel == colour).expect("the colour is there")
    }

    /// The bounds of the text in a part of the picture.
    fn writing(&self, columns: Range<usize>, rows: Range<usize>) -> Option<Patch> {
        self.bounds(&Patch { columns, rows }, is_dark)
    }

    /// The label to the left of the bar of this colour.
    fn label(&self, colour: Colour) -> Patch {
        let bar = self.patch_of(colour);
        self.writing(0..bar.columns.start - 4, bar.rows).expect("the bar has a label")
    }

    /// How tall each column of this colour is, from left to right.
    fn column_heights(&self, colour: Colour) -> Vec<usize> {
        let is_wide =
            |y: &usize| (0..self.width).filter(|&x| self.at(x, *y) == colour).count() > 50;
        let floor = (0..self.height).rfind(is_wide).unwrap();
        let mut heights = Vec::new();
        for x in 0..self.width {
            heights.push((0..=floor).rev().take_while(|&y| self.at(x, y) == colour).count());
        }
        let columns = heights.chunk_by(|a, b| a == b).filter(|run| run[0] > 0);
        columns.map(|run| run[0]).collect()
    }
}

fn is_dark(colour: Colour) -> bool {
    colour.iter().all(|&level| level < 190)
}

/// One column of a report's table, for the rows of one strategy.
fn figures(sandbox: &Sandbox, table: &str, strategy: &str, column: &str) -> Vec<f64> {
    let rows = csv_rows(&sandbox.read(table));
    let own = rows.iter().filter(|row| row["strategy"] == strategy);
    own.map(|row| row[column].parse().unwrap()).collect()
}

/// Each length is within two pixels of what the longest makes it.
#[track_caller]
fn assert_in_proportion(lengths: &[usize], figures: &[f64]) {
    assert_eq!(lengths.len(), figures.len());
    let longest = *lengths.iter().max().unwrap() as f64;
    let greatest = figures.iter().copied().reduce(f64::max).unwrap();
    assert!(longest > 300.0, "{lengths:?}");
    for (&length, figure) in lengths.iter().zip(figures) {
        let expected = longest * figure / greatest;
        assert!((length as f64 - expected).abs() <= 2.0, "{lengths:?} for {figures:?}");
    }
}

#[test]
fn bars_have_their_strategys_colour_and_the_length_of_their_figure() {
    let sandbox = Sandbox::new();
    sandbox.run("compare chase greedy target-aware --turns 200k --seed 1 --out out");
    for measure in ["win_share", "bust_rate"] {
        let png = Png::open(&sandbox, &format!("out/{measure}.png"));
        let bars = [CHASE, GREEDY, TARGET_AWARE].map(|colour| png.patch_of(colour));
        let mut shown = Vec::new();
        for strategy in ["chase", "greedy", "target-aware"] {
            shown.extend(figures(&sandbox, "out/summary.csv", strategy, measure));
        }
        assert!(bars.is_sorted_by(|upper, lower| upper.rows.end < lower.rows.start), "{bars:?}");
        assert_in_proportion(&bars.map(|bar| bar.columns.len()), &shown);
    }
}

#[test]
fn columns_have_the_height_of_each_scores_share() {
    let sandbox = Sandbox::new();
    sandbox.run("compare greedy target-aware --turns 20k --seed 1 --out out");
    let png = Png::open(&sandbox, "out/scores.png");
    let mut heights = Vec::new();
    let mut shares = Vec::new();
    for (strategy, colour) in [("greedy", GREEDY), ("target-aware", TARGET_AWARE)] {
        // The bust, and the scores from 14 to 24. Both means lie among those.
        let drawn = png.column_heights(colour);
        heights.push(drawn[0]);
        heights.extend(&drawn[drawn.len() - 11..]);
        let listed = figures(&sandbox, "out/scores.csv", strategy, "share");
        shares.push(listed[0]);
        shares.extend(&listed[listed.len() - 11..]);
    }
    assert_in_proportion(&heights, &shares);
}

#[test]
fn a_heat_map_is_blue_in_the_winners_row_and_orange_in_the_losers() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament greedy expert --exact --out out");
    assert_eq!(csv_rows(&sandbox.read("out/ranking.csv"))[0]["strategy"], "expert");
    let png = Png::open(&sandbox, "out/pairs.png");
    let blue = png.bounds(&png.whole(), |[red, _, blue]| red < 80 && blue > 200).unwrap();
    let orange = png.bounds(&png.whole(), |[red, _, blue]| red > 200 && blue < 20).unwrap();
    assert!(blue.rows.end <= orange.rows.start && orange.columns.end <= blue.columns.start);
}

#[test]
fn a_card_has_a_tab_for_each_rule_and_scale_enlarges_all_of_it() {
    let sandbox = Sandbox::new();
    sandbox.run("strategies expert --card small.png");
    sandbox.run("strategies expert --card large.png --scale 2");
    let small = Png::open(&sandbox, "small.png");
    let tabs = small.patch_of(GREEDY);
    let edge: Vec<Colour> = tabs.rows.clone().map(|y| small.at(tabs.columns.start, y)).collect();
    assert_eq!(edge.chunk_by(|a, b| a == b).filter(|run| run[0] == GREEDY).count(), 10);

    let enlarged = Png::open(&sandbox, "large.png").patch_of(GREEDY);
    assert_eq!(enlarged.rows, 2 * tabs.rows.start..2 * tabs.rows.end);
    assert_eq!(enlarged.columns, 2 * tabs.columns.start..2 * tabs.columns.end);
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap()
}

/// The PNG has a title, every text and every filled colour of its SVG, and a clear margin.
fn assert_shows_its_svg(png: &Png, svg: &str, name: &str) {
    let title = png.writing(0..png.width, TITLE);
    assert!(title.is_some_and(|title| title.columns.len() > 150), "{name} has no title");

    let drawn = png.bounds(&png.whole(), |pixel| pixel != WHITE).unwrap();
    assert!(drawn.columns.start > 8 && drawn.columns.end < png.width - 8, "{name} is cut off");
    assert!(drawn.rows.start > 8 && drawn.rows.end < png.height - 8, "{name} is cut off");

    let mut fills = Vec::new();
    for (element, next_line) in svg.lines().zip(svg.lines().skip(1)) {
        if element.starts_with("<text") && !next_line.is_empty() {
            let x: usize = attribute(element, "x").parse().unwrap();
            let y: usize = attribute(element, "y").parse().unwrap();
            let near = png.writing(x - 14..x + 14, y - 14..y + 14);
            assert!(near.is_some(), "{name} lacks {next_line}");
        } else if element.starts_with("<rect") || element.starts_with("<polygon") {
            // A band takes some of the colour of whatever is behind it.
            if attribute(element, "opacity") == "1" {
                fills.push(attribute(element, "fill"));
            }
        }
    }
    fills.sort_unstable();
    fills.dedup();
    assert!(fills.len() > 1, "{name} has nothing but its white ground");
    for fill in fills {
        let [_, red, green, blue] = u32::from_str_radix(&fill[1..], 16).unwrap().to_be_bytes();
        assert!(png.pixels.contains(&[red, green, blue]), "{name} lacks {fill}");
    }
}

#[test]
fn no_chart_of_any_command_is_blank_or_cut_off() {
    let wide_name = "W".repeat(30);
    let commands = [
        format!("compare {wide_name}=greedy house:nerve=0..1 --turns 2k"),
        "round greedy chase --rounds 2k".to_owned(),
        "round greedy chase --players 2..3 --exact".to_owned(),
        "race greedy chase --to 30 --games 200".to_owned(),
        "match greedy chase --rotate --games 200".to_owned(),
        "tournament house:nerve=0..2 --exact".to_owned(),
        "review night.csv".to_owned(),
        "chart greedy --versus chase".to_owned(),
        "tune target-aware --candidates 5".to_owned(),
        "distill --max-rules 2 --candidates 50".to_owned(),
    ];
    for command in commands {
        let sandbox = Sandbox::new();
        sandbox.write("night.csv", fs::read(repository("examples/simulated_night.csv")).unwrap());
        sandbox.run(&format!("{command} --seed 1 --out out"));
        let files = sandbox.files("out");
        let charts: Vec<&str> = files.keys().filter_map(|name| name.strip_suffix(".svg")).collect();
        assert!(!charts.is_empty(), "{command}");
        for chart in charts {
            let png = Png::open(&sandbox, &format!("out/{chart}.png"));
            let svg = sandbox.read(&format!("out/{chart}.svg"));
            assert_shows_its_svg(&png, &svg, &format!("{chart} of `{command}`"));
        }
    }
}

#[test]
fn hebrew_and_arabic_names_begin_on_the_right_and_arabic_is_joined() {
    // Each name is a tall letter and then low ones.
    let hebrew = "\u{5dc}\u{5dd}\u{5dd}\u{5dd}\u{5dd}";
    let arabic = "\u{644}\u{633}\u{633}\u{633}\u{633}";
    let sandbox = Sandbox::new();
    sandbox.run(&format!("compare {hebrew}=greedy {arabic}=chase --exact --out out"));
    let png = Png::open(&sandbox, "out/win_share.png");
    for colour in [GREEDY, CHASE] {
        let Patch { columns, rows } = png.label(colour);
        let tall_letter = png.writing(columns.clone(), rows.start..rows.start + 2).unwrap();
        assert!(tall_letter.columns.start > columns.start.midpoint(columns.end), "{colour:?}");
    }
    let Patch { columns, rows } = png.label(CHASE);
    for x in columns {
        assert!(png.writing(x..x + 1, rows.clone()).is_some(), "a gap at {x}");
    }
    let svg = sandbox.read("out/win_share.svg");
    assert!(svg.contains(hebrew) && svg.contains(arabic));
}

#[test]
fn a_figure_after_a_hebrew_name_stays_on_its_right() {
    // This letter hangs well above the line that digits and capitals stand on.
    let name = "\u{5d9}".repeat(8);
    let sandbox = Sandbox::new();
    sandbox.run(&format!("compare A=expert {name}=greedy --exact --out out"));
    assert!(sandbox.read("out/scores.svg").contains("16.65\n</text>"));
    let png = Png::open(&sandbox, "out/scores.png");
    let Range { start, end } = png.writing(0..png.width, TITLE).unwrap().columns;
    let capital = png.writing(start..start + 10, TITLE).unwrap();
    let last_letters = png.writing(end - 30..end, TITLE).unwrap();
    assert!(last_letters.rows.end.abs_diff(capital.rows.end) <= 1, "the title ends with the name");
}

#[test]
fn letters_that_the_font_lacks_are_boxes_in_a_png_and_text_in_an_svg() {
    let sandbox = Sandbox::new();
    sandbox.run("compare 山田=greedy 山田太郎=chase --exact --out out");
    let png = Png::open(&sandbox, "out/win_share.png");
    let two_boxes = png.label(GREEDY).columns.len();
    let four_boxes = png.label(CHASE).columns.len();
    assert!(two_boxes > 15 && four_boxes.abs_diff(2 * two_boxes) <= 3);
    assert!(sandbox.read("out/win_share.svg").contains("\n山田太郎\n"));
}

#[test]
fn a_chart_of_many_level_strategies_speaks_only_of_the_lines_that_it_has() {
    let sandbox = Sandbox::new();
    for (last, note) in
        [("chase", "the line is for the first."), ("greedy", "share and the worst.")]
    {
        let five = "a=chase b=chase c=chase d=chase e=chase";
        sandbox.run(&format!("compare {five} f={last} --exact --out out"));
        let svg = sandbox.read("out/scores.svg");
        let words: Vec<&str> = svg.lines().filter(|line| !line.starts_with('<')).collect();
        assert!(words.join(" ").contains(note), "{words:?}");
    }
}

//! plotters' bitmap back end at any scale, with smooth edges.
//!
//! Left to itself it draws wide lines and round marks with jagged edges, and drops each letter's
//! side bearing, which spaces words unevenly. So only those are rasterised here.

use ab_glyph::{Point, point};
use ab_glyph_rasterizer::Rasterizer;
use plotters::prelude::{BitMapBackend, DrawingBackend};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingErrorKind, FontStyle,
    FontTransform,
};

use super::lettering::Glyphs;

type Done<'a, T = ()> =
    Result<T, DrawingErrorKind<<BitMapBackend<'a> as DrawingBackend>::ErrorType>>;

pub(super) struct Smooth<'a> {
    bitmap: BitMapBackend<'a>,
    scale: i32,
    glyphs: Glyphs,
}

impl<'a> Smooth<'a> {
    pub fn new(bitmap: BitMapBackend<'a>, scale: u32) -> Self {
        Self { bitmap, scale: scale as i32, glyphs: Glyphs::default() }
    }

    fn at(&self, (x, y): BackendCoord) -> Point {
        point((x * self.scale) as f32, (y * self.scale) as f32)
    }

    fn fill(&mut self, corners: &[Point], colour: BackendColor) {
        let ends = |part: fn(&Point) -> f32| {
            let (least, most) = corners
                .iter()
                .map(part)
                .fold((f32::MAX, f32::MIN), |(a, b), c| (a.min(c), b.max(c)));
            (least.floor() as i32, (most.ceil() - least.floor()) as usize + 1)
        };
        let ((left, width), (top, height)) = (ends(|corner| corner.x), ends(|corner| corner.y));
        let inside = |corner: &Point| point(corner.x - left as f32, corner.y - top as f32);
        let mut shape = Rasterizer::new(width, height);
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            shape.draw_line(inside(from), inside(to));
        }
        shape.for_each_pixel_2d(|x, y, cover| {
            blend(&mut self.bitmap, (left + x as i32, top + y as i32), colour, cover)
        });
    }
}

fn blend(bitmap: &mut BitMapBackend<'_>, pixel: BackendCoord, colour: BackendColor, cover: f32) {
    if cover > 0.02 {
        // Drawing into memory cannot fail, and pixels off the edge are left out.
        let _ = bitmap.draw_pixel(
            pixel,
            BackendColor { alpha: colour.alpha * f64::from(cover.min(1.0)), ..colour },
        );
    }
}

impl<'a> DrawingBackend for Smooth<'a> {
    type ErrorType = <BitMapBackend<'a> as DrawingBackend>::ErrorType;

    fn get_size(&self) -> (u32, u32) {
        let (width, height) = self.bitmap.get_size();
        (width / self.scale as u32, height / self.scale as u32)
    }

    fn ensure_prepared(&mut self) -> Done<'a> {
        self.bitmap.ensure_prepared()
    }

    fn present(&mut self) -> Done<'a> {
        self.bitmap.present()
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Done<'a> {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Done<'a> {
        if !fill {
            return self.draw_path([from, (to.0, from.1), to, (from.0, to.1), from], style);
        }
        let [from, to] = [from, to].map(|(x, y)| (x * self.scale, y * self.scale));
        self.bitmap.draw_rect(from, to, style, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Done<'a> {
        let width = style.stroke_width() as i32;
        if from == to || style.color().alpha == 0.0 {
            return Ok(());
        }
        if from.0 == to.0 || from.1 == to.1 {
            let corner = |pick: fn(i32, i32) -> i32, by: i32| {
                (pick(from.0, to.0) + by, pick(from.1, to.1) + by)
            };
            return self.draw_rect(
                corner(i32::min, -width / 2),
                corner(i32::max, width - width / 2),
                style,
                true,
            );
        }
        let (from, to) = (self.at(from), self.at(to));
        let reach = (width * self.scale) as f32 / 2.0 / (to.x - from.x).hypot(to.y - from.y);
        let aside = point((from.y - to.y) * reach, (to.x - from.x) * reach);
        self.fill(&[from + aside, to + aside, to - aside, from - aside], style.color());
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Done<'a> {
        let path: Vec<BackendCoord> = path.into_iter().collect();
        path.windows(2).try_for_each(|ends| self.draw_line(ends[0], ends[1], style))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Done<'a> {
        let (centre, scale) = (self.at(centre), self.scale as f32);
        let rim = |radius: f32| {
            let angles = (0..=32).map(|step| step as f32 * std::f32::consts::TAU / 32.0);
            angles.map(move |angle| {
                centre + point(angle.cos() * radius * scale, angle.sin() * radius * scale)
            })
        };
        let half = if fill { 0.0 } else { style.stroke_width() as f32 / 2.0 };
        let hole = rim(radius as f32 - half).rev().filter(|_| !fill);
        self.fill(&Vec::from_iter(rim(radius as f32 + half).chain(hole)), style.color());
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Done<'a> {
        let corners: Vec<Point> = corners.into_iter().map(|corner| self.at(corner)).collect();
        if corners.len() > 2 {
            self.fill(&corners, style.color());
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Done<'a> {
        let (size, bold) =
            (style.size() as i32 * self.scale, matches!(style.style(), FontStyle::Bold));
        let width = super::lettering::width(text, size, bold);
        let start = match style.anchor().h_pos {
            HPos::Left => 0,
            HPos::Center => -width / 2,
            HPos::Right => -width,
        };
        let baseline = match style.anchor().v_pos {
            VPos::Top => size * 62 / 100,
            VPos::Center => size * 25 / 100,
            VPos::Bottom => -size * 20 / 100,
        };
        let (x, y, colour) = (x * self.scale, y * self.scale, style.color());
        let upright = matches!(style.transform(), FontTransform::Rotate270);
        self.glyphs.rasterise(text, size, bold, |along, down, cover| {
            let (along, down) = (start + along, baseline + down);
            blend(
                &mut self.bitmap,
                if upright { (x + down, y - along) } else { (x + along, y + down) },
                colour,
                cover,
            );
        });
        Ok(())
    }
}

//! Everyday props, in millimetres.

use std::f32::consts::PI;

use glam::vec3;

use crate::geometry::Mesh;
use crate::geometry::curve::steps;
use crate::geometry::shapes::{lathe, slab, sweep};
use crate::material::{BRASS, GLASS, GLAZE, RUBBER, WHITE};

pub fn mug() -> Mesh {
    let outside = [[29.0, 0.0], [33.0, 0.6], [36.2, 3.5], [37.5, 9.0], [37.5, 50.0], [37.5, 92.5], [36.9, 94.3]];
    let inside = [[35.3, 95.0], [33.7, 94.3], [33.0, 92.5], [33.0, 13.0], [31.5, 8.5], [27.0, 7.0]];
    let cup = lathe(&[&outside[..], &inside].concat(), 40, |band| if band < outside.len() - 1 { GLAZE } else { WHITE });
    let path = [[35.0, 77.0], [52.0, 80.0], [67.0, 70.0], [70.0, 51.0], [59.0, 31.0], [46.0, 23.0], [35.0, 20.0]];
    let handle = sweep(&path, [6.5, 4.2], [24, 12], GLAZE).moved(|point| vec3(point.z, point.y, point.x));
    Mesh::join([cup, handle])
}

pub fn bottle() -> Mesh {
    let base = [[26.0, 0.0], [30.5, 1.2], [32.6, 4.5], [33.0, 10.0]];
    let label = [[33.0, 40.0], [33.0, 75.0]];
    let shoulder = [[33.0, 110.0], [33.0, 128.0], [32.0, 139.0], [28.5, 150.0], [22.5, 160.0], [17.5, 170.0]];
    let neck = [[14.8, 182.0], [13.5, 198.0], [12.8, 220.0]];
    let paint = |band| if (base.len()..base.len() + label.len()).contains(&band) { WHITE } else { GLASS };
    let glass = lathe(&[&base[..], &label, &shoulder, &neck].concat(), 36, paint);
    let cap = lathe(&[[13.5, 217.0], [14.5, 218.0], [14.5, 233.0], [14.0, 234.5], [12.5, 235.0]], 24, |_| BRASS);
    Mesh::join([glass, cap])
}

pub fn ball() -> Mesh {
    const RADIUS: f32 = 36.0;
    const BANDS: usize = 23;
    let profile: Vec<_> =
        steps(0.04, PI - 0.04, BANDS).map(|angle| [RADIUS * angle.sin(), RADIUS * angle.cos()]).collect();
    // The stripe shows which way the ball is turned.
    lathe(&profile, 36, |band| if band.abs_diff(BANDS / 2) <= 1 { WHITE } else { RUBBER })
}

pub fn key() -> Mesh {
    let profile =
        [[10.0, -1.1], [10.8, -1.5], [12.4, -1.5], [13.0, -0.9], [13.0, 0.9], [12.4, 1.5], [10.8, 1.5], [10.0, 1.1]];
    let bow = lathe(&profile, 28, |_| BRASS).moved(|point| vec3(point.y, point.x, point.z));
    let collar = slab(&[[10.0, -6.0], [17.0, -5.5], [17.0, 5.5], [10.0, 6.0]], 2.6, 0.5, BRASS);
    let blade = slab(&[[15.0, -1.0], [48.0, -1.0], [50.0, 1.0], [47.0, 4.0], [15.0, 4.0]], 2.2, 0.4, BRASS);
    let teeth = [(22.0, -4.5), (29.0, -3.0), (36.0, -4.8), (43.0, -3.6)]
        .map(|(z, y)| slab(&[[z - 4.5, 0.0], [z - 1.0, y], [z + 1.0, y], [z + 4.5, 0.0]], 1.8, 0.3, BRASS));
    Mesh::join([bow, collar, blade].into_iter().chain(teeth))
}

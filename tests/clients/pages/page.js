// What the pages share. Each draws while it loads, checks its own pixels, and leaves a report in its text.
// Options: ?webgl=1 or 2, and &width=, &height=.
'use strict';

const options = new URLSearchParams(location.search);
const option = (name, otherwise) => Number(options.get(name) ?? otherwise);

function report(key, value) {
    document.querySelector('pre').append(`${key}: ${value}\n`);
}

function expect(holds, fault) {
    if (!holds) throw new Error(fault);
}

function createContext(width, height, attributes) {
    const canvas = Object.assign(document.querySelector('canvas'), {width, height});
    const version = option('webgl', 2);
    const gl = canvas.getContext(version === 2 ? 'webgl2' : 'webgl', attributes);
    expect(gl, `there is no WebGL ${version}`);
    report('renderer', gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL));
    return gl;
}

/** Reports the picture, and gives a function from a pixel, counted from the bottom left, to its RGB bytes. */
function readPicture(gl) {
    const {width, height} = gl.canvas;
    const bytes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    const error = gl.getError();
    expect(error === gl.NO_ERROR, `WebGL gave the error 0x${error.toString(16)}`);
    report('picture', gl.canvas.toDataURL().split(',')[1]);
    return (x, y) => [...bytes.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

/** `expected` runs from 0 to 1, and the tolerance is in levels of 255. */
function expectColor(pixelAt, x, y, expected, tolerance) {
    const actual = pixelAt(x, y), levels = expected.map(value => 255 * value);
    expect(actual.every((level, i) => Math.abs(level - levels[i]) <= tolerance),
           `pixel ${x}, ${y} is ${actual}, but should be ${levels.map(level => level.toFixed(1))}`);
}

function run(page) {
    try {
        page();
        report('result', 'passed');
    } catch (error) {
        report('result', error.message);
    }
}

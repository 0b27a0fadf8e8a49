// Works out pixels of the scene without WebGL: by casting rays, and with the formulas of three.js's standard material.
// Pixels near the edge of a mesh, a shadow or a texture's cell are left out, since filtering decides those.
'use strict';

const around = [[-1, -1], [1, -1], [-1, 1], [1, 1]];

function castFromCamera(world, canvas, x, y) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera({x: 2 * x / canvas.width - 1, y: 2 * y / canvas.height - 1}, world.camera);
    return caster.intersectObjects(world.scene.children)[0];
}

function smoothNormal({object, face, point}) {
    const corners = name => [face.a, face.b, face.c].map(
        index => new THREE.Vector3().fromBufferAttribute(object.geometry.attributes[name], index));
    const local = object.worldToLocal(point.clone());
    const weights = THREE.Triangle.getBarycoord(local, ...corners('position'), new THREE.Vector3());
    return corners('normal')
        .reduce((sum, normal, i) => sum.addScaledVector(normal, weights.getComponent(i)), new THREE.Vector3())
        .transformDirection(object.matrixWorld);
}

/** The texture's value, or null if the footprint that the neighbours span may reach another cell. */
function textureValue(hit, neighbours) {
    const map = hit.object.material.map;
    if (!map) return 1;
    const scale = checkerCells * map.repeat.x, cell = hit.uv.toArray().map(value => value * scale);
    const reach = 3 * scale * Math.max(...neighbours.map(other => other.uv.distanceTo(hit.uv))) + 0.02;
    if (cell.some(value => Math.abs(value - Math.round(value)) < reach)) return null;
    return checkerLevel(...cell.map(Math.floor)) / 255;
}

/** 1 in the sun, 0 in shadow, or null where the shadow map's filter may see both. */
function sunlight(world, point, normal) {
    const toSun = world.sun.position.clone().normalize(), reach = 0.1;
    if (normal.dot(toSun) <= 0) return 0;
    if (normal.dot(toSun) < 0.5) return null;
    const across = new THREE.Vector3(0, 1, 0).cross(toSun).normalize(), up = toSun.clone().cross(across);
    const blockers = [[0, 0], ...around].map(([s, t]) => {
        const start = point.clone().addScaledVector(across, s * reach).addScaledVector(up, t * reach);
        return new THREE.Raycaster(start, toSun, 0.3).intersectObjects(world.scene.children)[0]?.object;
    });
    // A knot's shadow has holes that the rays may all miss.
    if (blockers[0]?.geometry instanceof THREE.TorusKnotBufferGeometry) return null;
    return blockers.some(blocker => blocker !== blockers[0]) ? null : Number(!blockers[0]);
}

/** Lambert's diffuse term, and GGX with Smith's correlated visibility and a spherical Gaussian for Fresnel. */
function shade(world, {object: {material}, point}, normal, texture, lit) {
    const toSun = world.sun.position.clone().normalize(), toEye = world.camera.position.clone().sub(point).normalize();
    const half = toSun.clone().add(toEye).normalize();
    const [nl, nv, nh] = [toSun, toEye, half].map(direction => Math.max(normal.dot(direction), 0)), lh = toSun.dot(half);
    const a2 = material.roughness ** 4, masking = cosine => Math.sqrt(a2 + (1 - a2) * cosine ** 2);
    const distribution = a2 / (nh ** 2 * (a2 - 1) + 1) ** 2;
    const visibility = 0.5 / Math.max(nl * masking(nv) + nv * masking(nl), 1e-6);
    const grazing = 2 ** ((-5.55473 * lh - 6.98316) * lh), {lerp} = THREE.Math;
    return ['r', 'g', 'b'].map(channel => {
        const base = material.color[channel] * texture, diffuse = base * (1 - material.metalness);
        const specular = lerp(lerp(0.04, base, material.metalness), 1, grazing) * visibility * distribution;
        const sky = world.sky.intensity * lerp(world.sky.groundColor[channel], world.sky.color[channel], 0.5 + normal.y / 2);
        const sun = world.sun.intensity * world.sun.color[channel] * nl * lit;
        return Math.min(sky * diffuse + sun * (diffuse + specular), 1) ** (1 / gamma);
    });
}

/** The kind of thing that the pixel shows and its colour, or null. */
function predict(world, canvas, x, y) {
    const [hit, ...neighbours] = [[0, 0], ...around].map(([s, t]) => castFromCamera(world, canvas, x + s, y + t));
    if (neighbours.some(other => other?.object !== hit?.object)) return null;
    if (!hit) return {kind: 'sky', color: world.scene.background.toArray()};
    const normal = smoothNormal(hit);
    if (neighbours.some(other => smoothNormal(other).dot(normal) < 0.98)) return null;
    const texture = textureValue(hit, neighbours);
    const lit = texture === null ? null : sunlight(world, hit.point, normal);
    if (lit === null) return null;
    const surface = !hit.object.castShadow ? 'floor' : hit.object.material.map ? 'textured mesh' : 'plain mesh';
    return {kind: `${lit ? 'lit' : 'shadowed'} ${surface}`, color: shade(world, hit, normal, texture, lit)};
}

function checkAgainstRays(world, canvas, pixelAt) {
    const columns = 64, rows = 36, counts = {};
    for (let i = 0; i < columns * rows; ++i) {
        const x = Math.floor((i % columns + 0.5) * canvas.width / columns);
        const y = Math.floor((Math.floor(i / columns) + 0.5) * canvas.height / rows);
        const expected = predict(world, canvas, x + 0.5, y + 0.5);
        if (!expected) continue;
        expectColor(pixelAt, x, y, expected.color, 2);
        counts[expected.kind] = (counts[expected.kind] ?? 0) + 1;
    }
    report('checked', JSON.stringify(counts));
    expect(Object.values(counts).filter(count => count >= 5).length === 7, 'some kind of pixel was hardly checked');
}

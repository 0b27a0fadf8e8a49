// 400 meshes with standard materials on a tiled floor, under a sky and a sun that casts shadows. For three.js r111.
'use strict';

const gamma = 2.2;
const checkerCells = 4;
/** The grey, of 255, of a cell of the texture. */
const checkerLevel = (column, row) => (column + row) % 2 === 0 ? 255 : 150;

function createChecker(size, repeats) {
    const texels = new Uint8Array(4 * size * size).fill(255), cell = size / checkerCells;
    for (let i = 0; i < size * size; ++i)
        texels.fill(checkerLevel(Math.floor(i % size / cell), Math.floor(i / size / cell)), 4 * i, 4 * i + 3);
    const texture = Object.assign(new THREE.DataTexture(texels, size, size, THREE.RGBAFormat), {
        wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, generateMipmaps: true,
        magFilter: THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter, needsUpdate: true,
    });
    texture.repeat.setScalar(repeats);
    return texture;
}

function createMeshes() {
    let seed = 1;
    const random = (low, high) => low + (high - low) * (seed = seed * 48271 % 2147483647) / 2147483647;
    const pick = list => list[Math.floor(random(0, list.length))];
    const shapes = [
        new THREE.BoxBufferGeometry(1.3, 1.3, 1.3), new THREE.SphereBufferGeometry(0.9, 32, 16),
        new THREE.CylinderBufferGeometry(0.6, 0.6, 1.6, 32), new THREE.ConeBufferGeometry(0.8, 1.6, 32),
        new THREE.TorusBufferGeometry(0.7, 0.3, 16, 32), new THREE.TorusKnotBufferGeometry(0.55, 0.2, 64, 8),
    ];
    const maps = [null, createChecker(256, 1), createChecker(512, 1)];
    const materials = Array.from({length: 24}, () => new THREE.MeshStandardMaterial({
        color: new THREE.Color().setHSL(random(0, 1), 0.7, 0.5), map: pick(maps),
        roughness: random(0.35, 0.9), metalness: pick([0, 0, 0.5]),
    }));
    return Array.from({length: 400}, (_, i) => {
        const mesh = new THREE.Mesh(pick(shapes), pick(materials));
        mesh.position.set(3 * (i % 20 - 9.5) + random(-0.4, 0.4), random(1.2, 2.5), 3 * (Math.floor(i / 20) - 9.5));
        mesh.rotation.x = random(0, 6);
        mesh.userData.turn = random(0, 6);
        mesh.castShadow = mesh.receiveShadow = true;
        return mesh;
    });
}

function createFloor() {
    const material = new THREE.MeshStandardMaterial(
        {color: 0xb0a898, map: createChecker(1024, 8), roughness: 0.8, metalness: 0});
    const floor = new THREE.Mesh(new THREE.PlaneBufferGeometry(120, 120).rotateX(-Math.PI / 2), material);
    floor.receiveShadow = true;
    return floor;
}

function createSun() {
    const sun = new THREE.DirectionalLight(0xfff0dd, 0.8);
    sun.position.set(-30, 45, 15);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    Object.assign(sun.shadow.camera, {left: -42, right: 42, bottom: -42, top: 42, near: 10, far: 110});
    return sun;
}

function createWorld(aspect) {
    const meshes = createMeshes(), sun = createSun(), sky = new THREE.HemisphereLight(0xaaccff, 0x554433, 0.3);
    const scene = new THREE.Scene().add(createFloor(), sun, sky, ...meshes);
    scene.background = new THREE.Color(0x99bbee);
    const camera = new THREE.PerspectiveCamera(50, aspect, 1, 300);
    const animate = seconds => {
        camera.position.setFromCylindricalCoords(40, 0.3 + 0.1 * seconds, 15);
        camera.lookAt(0, -7, 0);
        for (const mesh of meshes) mesh.rotation.y = mesh.userData.turn + seconds;
    };
    return {scene, camera, sun, sky, animate};
}

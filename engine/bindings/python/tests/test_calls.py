"""Each convention that turns a C call into a Python one, held to mechanics."""

import copy
import io
import math
import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import topple


def test_keywords_and_defaults(world):
    body = world.create_body(position=(1, 50), velocity=np.array([3, 0]), tag=2**64 - 1)
    shape = body.create_shape(topple.box(2, 3), density=2, material={"restitution": 0.5})
    world.step(0.1)
    assert body.state.mass == approx(12)
    assert body.state.velocity == approx((3, -1))
    assert body.state.tag == 2**64 - 1
    assert body.state.type is topple.BodyType.DYNAMIC
    assert shape.definition.material == topple.Material(friction=0.6, restitution=0.5)
    assert (shape.body, body.shapes) == (body, [shape])


def test_an_edit_keeps_the_fields_that_it_does_not_name(world, add_ball):
    ball = add_ball(gravity_scale=2, tag=7)
    ball.redeclare(mass=3)
    assert (ball.definition.mass, ball.definition.gravity_scale, ball.definition.tag) == (3, 2, 7)
    [shape] = ball.shapes
    shape.replace(material={"friction": 0.25})
    shape.replace(material={"restitution": 0.5})
    assert (shape.definition.material.friction, shape.geometry.radius) == (0.25, 0.5)
    world.set_settings(substeps=8)
    assert (world.settings.substeps, world.settings.gravity) == (8, (0, -10))
    world.settings = topple.Settings(sleep=False)
    assert (world.settings.substeps, world.settings.sleep) == (4, False)


def test_properties_that_can_be_assigned(world, add_ball):
    ball = add_ball(0, 9)
    world.gravity, ball.velocity, ball.gravity_scale = (1, 0), (0, 2), 3
    world.step(0.5)
    assert ball.velocity == approx((1.5, 2))
    with pytest.raises(AttributeError):
        ball.position = (0, 0)


def test_defaults_that_depend_on_a_field():
    assert topple.World(units_per_meter=100).settings.gravity.y == approx(-981)
    assert topple.JointDef(type="wheel").axis == (0, 1)
    assert topple.JointDef(type="slider").axis == (1, 0)


def test_a_struct_is_a_value(add_ball):
    ball = add_ball()
    first = topple.JointDef(type="hinge", b=ball, anchor=[1, 2])
    second = topple.JointDef(first, anchor=None)
    assert (first.anchor, second.anchor, second.b, second.a) == (topple.Vec2(1, 2), None, ball, None)
    with pytest.raises(AttributeError, match="is a copy"):
        ball.state.velocity = (1, 0)


@pytest.mark.parametrize("motor", [topple.Motor(speed=2, max_force=100), {"speed": 2, "max_force": 100}])
def test_a_motor_that_is_given_is_on_and_an_anchor_is_used(world, add_ball, run, motor):
    ball = add_ball(0, 5)
    hinge = world.create_joint("hinge", b=ball, anchor=(1, 5), motor=motor)
    run(30)
    assert hinge.state.angle == approx(1, abs=0.02)
    assert abs(ball.state.center - (1, 5)) == approx(1, abs=0.01)
    hinge.redeclare(motor={"enabled": False})
    assert hinge.definition.motor == topple.Motor(speed=2, max_force=100, enabled=False)


def test_lists_of_any_length(world, add_ball):
    balls = [add_ball(i, 10) for i in range(100)]
    assert world.bodies[1:] == balls
    assert [each.body for each in world.overlap_box(((-1, 9), (200, 11)))] == balls
    assert world.overlap_point((0, 99)) == []
    assert len(world.cast_ray_all(((-5, 10), (1, 0), math.inf), {"ignore": balls[0]})) == 99


def test_events_outlast_their_step_and_their_world(world, add_ball):
    ball = add_ball(0, 0.51, velocity=(0, -3))
    world.step(1 / 60)
    events = world.events
    world.step(1 / 60)
    world.close()
    [contact] = events.contact_begins
    assert ball in (contact.a.body, contact.b.body)
    assert contact.approach_speed == approx(3, abs=0.2)
    assert events.contact_begins.array["approach_speed"][0] == contact.approach_speed


def test_geometries(world):
    square = np.array([(0, 0), (4, 0), (4, 4), (0, 4)])
    frame = topple.outline(square, holes=[square / 2 + 1])
    body = world.create_body()
    assert body.create_shape(world.create_geometry(frame)).geometry == frame
    assert body.state.mass == approx(12)
    rings = [np.asarray(piece.points) for piece in topple.geometry_cut(frame)]
    assert sum((x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2 for x, y in map(np.transpose, rings)) == approx(12)
    hit = world.cast_shape(topple.box(2, 0.2), ((10, 5), math.pi / 2), (0, -10))
    assert hit.distance == approx(4, abs=0.01)


def test_tiles_and_kinds_of_edge(world):
    level = world.create_body(type="static", position=(0, 10))
    grid = level.create_shape(topple.tiles([[0, 1, 0], [1, 1, 1]], 2))
    assert world.cast_ray(((3, 20), (0, -1), 20)).point == approx((3, 14))
    grid.set_cells([(1, 0, topple.CELL_EMPTY)])
    assert world.cast_ray(((3, 20), (0, -1), 20)).point == approx((3, 12))
    assert grid.geometry.cells == [0, 0, 0, 1, 1, 1]
    ice = topple.CellKind(material={"friction": 0}, overrides="friction")
    road = topple.chain([(0, 0), (1, 0), (2, 1)], kinds=[ice], cells=[topple.CELL_KIND, topple.CELL_SOLID])
    assert level.create_shape(road).geometry == road


def test_a_character(world):
    hero = world.create_body(type="kinematic", position=(0, 3))
    hero.create_shape(topple.capsule(1, 2))
    move = hero.move((0, -5))
    assert move.moved == approx((0, -2), abs=0.01)
    assert move.ground.hit and [each.normal for each in move.contacts] == [approx((0, 1))]


def test_a_batch_from_objects_and_from_an_array(world, add_ball):
    shape = topple.ShapeDef(geometry=topple.polygon([(0, 0), (2, 0), (0, 2)]))
    world.batch_queue([topple.Command(kind="create_body", body_def={"position": (0, 9)}, shape_def=shape)])
    del shape
    world.step(0)
    made = world.batch_results.results[0].body
    commands = np.zeros(2, [("kind", "i4"), ("body", "u8"), ("vector", "f4", 2)])
    commands[0] = (topple.CommandKind.IMPULSE, made.bits, (6, 0))
    world.batch_queue(commands)
    world.step(0)
    assert made.state.velocity == approx((3, 0))
    assert [each.status for each in world.batch_results.results] == [0, 1]


def test_fixed_arrays_and_finding(world, add_ball):
    world.layer_matrix = [1 << i for i in range(64)]
    assert world.layer_matrix[63] == 1 << 63
    ball = add_ball(tag=5)
    assert world.find_bodies([6, 5]) == [None, ball]


def test_bulk_reads_fill_the_callers_array(world, add_ball):
    balls = [add_ball(2 * i, 9, velocity=(i, 0), spin=1) for i in range(3)]
    world.set_order(balls[::-1])
    world.step(0.1)
    mine = np.zeros((3, 4), np.float32)
    assert world.read_poses(mine) is mine
    assert mine[:, 0] == approx([4.2, 2.1, 0])
    assert world.read_blended_poses(0)[:, 0] == approx([4, 2, 0])
    assert world.read_velocities() == approx(np.array([(2, -1, 1), (1, -1, 1), (0, -1, 1)]))
    places, rows = world.read_moved()
    assert sorted(places) == [0, 1, 2] and (rows == mine[places]).all()
    assert (copy.copy(world).read_poses() == mine).all()


def test_rays_are_read_and_written_in_place(world):
    rays = np.array([(0, height, 0, -1, 10) for height in (1, 2, 20)], np.float32)
    hits = world.cast_rays(rays)
    distances = hits.array["distance"]
    assert list(hits.array["hit"]) == [True, True, False]
    rays[:, 1] = 3, 4, 5
    assert world.cast_rays(rays, out=hits) is hits
    assert distances == approx([3, 4, 5]) and hits[-1].target.body == world.bodies[0]
    assert topple._arrays.conform(topple._api._TP_RAY, rays) is rays


def test_a_pickle_continues_bit_for_bit(world, add_ball, run):
    balls = [add_ball(0.1 * i, 1 + i) for i in range(5)]
    run(30)
    twin, top, contacts = pickle.loads(pickle.dumps((world, balls[-1], balls[0].contacts)))
    run(30)
    run(30, twin)
    assert twin.hash() == world.hash() and twin.save() == world.save()
    assert top.world is twin and top.state == balls[-1].state
    assert contacts[0].a.body == twin.bodies[1]


def test_a_snapshot_rolls_back_and_outlives_its_world(world, add_ball, run):
    add_ball(0, 5)
    with topple.Snapshot(world) as snapshot:
        snapshot.take(world)
        before = world.hash()
        run(5)
        world.close()
        other = topple.World()
        snapshot.restore(other)
    assert other.hash() == before and snapshot.closed


def test_what_can_be_inspected(world, add_ball):
    add_ball()
    world.step(1 / 60)
    assert world.counter("contacts") == 1
    assert all(phase.name for phase in world.profile.phases) and world.profile.phases
    assert np.asarray(world.get_debug_geometry(topple.DEBUG_SHAPES).points).shape == (5, 2)


def test_vectors():
    v = topple.Vec2(3, 4)
    assert (v + v, (1, 1) - v, 2 * v, -v / 2, abs(v)) == ((6, 8), (-2, -3), (6, 8), (-1.5, -2), 5)
    assert (v.normalized(), (v * 0).normalized()) == ((0.6, 0.8), (0, 0))
    assert (v.dot((1, 2)), v.cross((1, 2))) == (11, 2)
    turn = topple.rotation_from_angle(math.pi / 2)
    assert turn.rotate(v) == approx((-4, 3), abs=1e-6) and turn.angle == approx(math.pi / 2)
    assert turn.unrotate(v) == approx((4, -3), abs=1e-6)


def test_a_recording_replays_after_all_that_made_it_has_gone(world, add_ball, run):
    file = io.BytesIO()
    world.record(file)
    add_ball(1, 3).name = "böll"
    run(20)
    world.stop_recording()
    data = bytearray(file.getvalue())
    with topple.Recording(data) as recording:
        assert recording.info.steps == 20
        replay = topple.Replay(recording)
    data[:] = bytes(len(data))
    again = topple.World()
    replay.call(again)
    call, arguments = replay.peek()
    assert (call.name, arguments["def.position"]) == ("tp_body_create", [1, 3])
    while (result := replay.step(again)).stepped:
        assert not result.differs
    assert again.hash() == world.hash()
    assert again.find_named_body("böll") == again.bodies[1] and again.find_named_body("none") is None


def test_motors_and_joints_in_bulk(world, add_ball, run):
    hinges = [world.create_joint("hinge", b=add_ball(2 * i, 5), anchor=(2 * i, 5)) for i in range(2)]
    world.set_motors(topple.bits_of(hinges), [(1, 100), (-2, 100)])
    run(30)
    assert world.read_joints(hinges)[:, :2] == approx(np.array([(0.5, 1), (-1, -2)]), abs=0.02)


def test_a_prefab_gives_its_parts_by_name(world):
    with topple.World() as workshop:
        bob = workshop.create_body(position=(1, 0))
        bob.name = "bob"
        workshop.create_joint("hinge", b=bob, anchor=(0, 0)).name = "pivot"
        prefab = topple.Prefab(workshop, workshop.save())
    parts = world.add_prefab(prefab, position=(5, 5), angle=math.pi / 2)
    prefab.close()
    assert parts.body("bob").state.pose.position == approx((5, 6))
    assert parts.joints == [parts.joint("pivot")] == world.joints
    assert topple.prefab_find_body(parts, "bob") == parts.bodies[0]
    with pytest.raises(KeyError):
        parts.body("pivot")


def test_the_walkers_example_starts_fallen_walkers_again():
    walkers = runpy.run_path(Path(__file__).parents[1] / "examples/walkers.py")["Walkers"](6)
    first = walkers.observe().copy()
    for _ in range(40):
        walkers.act(np.tile([4, 4, -4, -4], (6, 1)))
    fallen = walkers.observe()
    assert (fallen[:, 0] < first[:, 0] - 0.1).all()
    assert fallen[:, [7, 9]] == approx(np.tile([1, -1], (6, 1)), abs=0.01), "the knees are at their limits"
    walkers.restart([1, 4])
    now = walkers.observe()
    assert now[[1, 4]] == approx(first[[1, 4]], abs=1e-5) and (now[[0, 2, 3, 5]] == fallen[[0, 2, 3, 5]]).all()
    assert (walkers.world.info.bodies, walkers.world.info.joints) == (31, 24)

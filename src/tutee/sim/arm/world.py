"""The MuJoCo model: an arm with seven joints and a gripper, a table, and one box on it."""

from tutee.sim.arm.things import CONTENTS, MATERIALS, Thing

RATE = 500
"""Steps of the physics, and samples of the torques, a second."""
JOINTS = 7
SPOT = (0.5, 0.0)
"""Where the box stands, in metres from the arm's base."""
HALF, BODY, TOP = 0.033, 0.06, 0.1
"""Metres: half the box's width, the height of its rigid part, and that of its lid, which gives way on a spring."""
OPEN = 0.052
"""Metres from the middle to each finger."""

_LINKS = (
    # Axis, length, mass, and the servo's stiffness and damping.
    ("0 0 1", 0.2, 3.0, 1500, 70),
    ("0 1 0", 0.2, 2.5, 2500, 90),
    ("0 0 1", 0.2, 2.0, 1200, 50),
    ("0 1 0", 0.2, 1.6, 1500, 50),
    ("0 0 1", 0.18, 1.2, 400, 14),
    ("0 1 0", 0.06, 0.6, 400, 14),
    ("0 0 1", 0.04, 0.4, 150, 5),
)
_FINGER = """
<body name="finger{side}" gravcomp="1">
  <joint name="finger{side}" type="slide" axis="0 {side} 0" range="0 0.055" damping="60" armature="0.5"/>
  <geom type="box" size=".014 .006 .05" pos="0 {y} .09" mass=".05" friction="1.5 .02" condim="4" rgba=".2 .2 .2 1"/>
  <site name="finger{side}" type="box" size=".03 .03 .07" pos="0 {y} .09"/>
</body>"""


def _arm() -> str:
    xml = (
        '<site name="tip" pos="0 0 .14"/><geom class="link" type="box" size=".022 .062 .008" pos="0 0 .036" mass=".3"/>'
    )
    xml += "".join(_FINGER.format(side=side, y=0.006 * side) for side in (1, -1))
    for number in reversed(range(JOINTS)):
        axis, length, mass, _, _ = _LINKS[number]
        below, colour = _LINKS[number - 1][1] * (number > 0), ".9 .5 .15 1" if number % 2 else ".8 .8 .82 1"
        xml = f"""
        <body pos="0 0 {below}" gravcomp="1">
          <joint name="joint{number}" axis="{axis}" armature=".15" damping=".5" actuatorgravcomp="true"/>
          <geom class="link" fromto="0 0 0 0 0 {length * (0.3 if number == JOINTS - 1 else 1)}"
                size="{0.055 - 0.005 * number}" mass="{mass}" rgba="{colour}"/>{xml}
        </body>"""
    return xml


def _box(thing: Thing) -> str:
    """The outside is solid to the table and the fingers. The contents meet only the walls inside."""
    material, contents, inside = MATERIALS[thing.material], CONTENTS[thing.contents], HALF - 0.005
    surface = f'friction="{thing.friction} .005" solref=".008 {material.damping}" solmix="100"'
    walls = "".join(
        f'<geom class="inside" type="box" size=".04 .04 .04" pos="{x} {y} {z + BODY / 2}"/>'
        for far in (-inside - 0.04, inside + 0.04)
        for x, y, z in ((far, 0, 0), (0, far, 0), (0, 0, far))
    )
    pieces = "".join(
        f"""<body pos="{SPOT[0] + x} {SPOT[1] + y} {BODY / 2 - inside + contents.radius}"><freejoint/>
              <geom class="inside" size="{contents.radius}" mass="{contents.mass}"/>
              <site name="piece{number}" size="{2 * contents.radius}"/></body>"""
        for number, (x, y) in enumerate([(0.01, 0.01), (-0.01, -0.01), (0.01, -0.01), (-0.01, 0.01)][: contents.pieces])
    )
    return f"""
    <body name="box" pos="{SPOT[0]} {SPOT[1]} 0"><freejoint name="box"/>
      <geom type="box" size="{HALF} {HALF} {BODY / 2}" pos="0 0 {BODY / 2}" mass="{thing.mass - 0.01}" {surface}
            rgba=".25 .5 .8 1"/>
      <geom class="link" size="{HALF / 2}" fromto="0 0 {BODY / 2} 0 0 {TOP - HALF / 2 - 0.002}" mass="0"/>
      {walls if contents.pieces else ""}
      <body><joint name="lid" type="slide" axis="0 0 -1" range="0 .03" stiffness="{thing.stiffness}" armature=".1"
                   damping="{thing.stiffness**0.5 / 2}"/>
        <geom type="box" size="{HALF - 0.004} {HALF - 0.004} .005" pos="0 0 {TOP - 0.005}" mass=".01" {surface}
              rgba=".45 .7 .95 1"/>
      </body>
    </body>{pieces}"""


def world(thing: Thing) -> str:
    """MJCF. The sensors' order is that of `Contacts` in `sound.py`, after the torques."""
    servos = "".join(f'<position joint="joint{i}" kp="{kp}" kv="{kv}"/>' for i, (*_, kp, kv) in enumerate(_LINKS))
    fingers = "".join(f'<position joint="finger{side}" kp="2500" forcerange="-45 45"/>' for side in (1, -1))
    torques = "".join(f'<jointactuatorfrc joint="joint{i}"/>' for i in range(JOINTS))
    pieces = "".join(f'<touch site="piece{i}"/>' for i in range(CONTENTS[thing.contents].pieces))
    return f"""
    <mujoco>
      <compiler angle="radian"/>
      <option timestep="{1 / RATE}" integrator="implicitfast" cone="elliptic" impratio="5" tolerance="1e-6"/>
      <visual><global offwidth="640" offheight="640"/><headlight ambient=".45 .45 .45"/></visual>
      <default>
        <geom solref=".008 1"/>
        <default class="link"><geom type="capsule" contype="0" conaffinity="0" rgba=".5 .5 .52 1"/></default>
        <default class="inside">
          <geom contype="2" conaffinity="2" condim="1" mass="0" solref=".006 .5" group="3"/>
        </default>
      </default>
      <asset><texture type="skybox" builtin="flat" rgb1=".93 .95 .98" rgb2=".93 .95 .98" width="8"/></asset>
      <worldbody>
        <light pos="1 -1 2" dir="-.4 .4 -1" castshadow="false"/>
        <camera name="side" pos="1.05 -.85 .55" xyaxes=".78 .62 0 -.16 .2 .97" fovy="42"/>
        <body><geom type="plane" size="3 3 .1" friction=".05" rgba=".85 .8 .7 1"/>
          <site name="table" type="box" size="2 2 .02"/></body>
        {_arm()}{_box(thing)}
      </worldbody>
      <equality><joint joint1="finger1" joint2="finger-1" solref=".005 1"/></equality>
      <contact><exclude body1="finger1" body2="finger-1"/></contact>
      <actuator>{servos}{fingers}</actuator>
      <sensor>
        {torques}<touch site="table"/><touch site="finger1"/><touch site="finger-1"/><jointvel joint="lid"/>
        <framelinvel objtype="xbody" objname="box"/><framelinvel objtype="site" objname="tip"/>{pieces}
      </sensor>
    </mujoco>"""

"""The lobby as MJCF: a room, a robot with a camera in its chest, and jointed people who face along their own x."""

import math

from tutee.body.joints import LAYOUTS, SIDES

SIZE = (640, 480)
"""Of the picture in which boxes and skeletons are given."""
FOCAL, EYE_HEIGHT = 320.0, 1.2
"""Pixels, for a view 90 degrees wide, and metres."""
ROBOT_GROUP = 2
"""The geoms that the robot's own camera leaves out."""
KEYPOINTS = LAYOUTS["coco17"].joints
HINGES = ("twist", "turn", "nod", *(f"{side}_{limb}" for side in SIDES for limb in ("arm", "forearm", "leg", "shin")))
"""A person's joints, after the free one."""


def lobby_xml(people: int, width: int, height: int) -> str:
    fovy = math.degrees(2 * math.atan(SIZE[1] / 2 / FOCAL))
    return f"""<mujoco><statistic extent="5"/>
      <visual><global offwidth="{width}" offheight="{height}"/><map znear=".02" zfar="6"/>
        <quality shadowsize="0" offsamples="0" numslices="8" numstacks="4" numquads="1"/>
        <headlight ambient=".55 .55 .55" diffuse=".45 .45 .45" specular="0 0 0"/></visual>
      <default><geom contype="0" conaffinity="0" type="capsule"/><joint axis="0 -1 0"/></default>
      <worldbody>
        <camera name="eye" pos="0 0 {EYE_HEIGHT}" xyaxes="0 -1 0 0 0 1" fovy="{fovy}"/>
        <camera name="room" pos="-2.2 -1 2.7" xyaxes=".25 -1 0 .42 .105 1" fovy="55"/>
        <geom type="box" size="12 12 .1" pos="0 0 -.1" rgba=".62 .6 .56 1"/>
        <geom type="box" size=".1 12 4" pos="5 0 4" rgba=".52 .56 .6 1"/>
        <geom type="box" size=".05 .6 1.05" pos="4.9 1.8 1.05" rgba=".45 .38 .3 1"/>
        <geom type="box" size=".05 .8 .45" pos="4.9 -1.9 1.6" rgba=".4 .5 .45 1"/>
        {_robot()}{"".join(map(_person, range(people)))}
      </worldbody></mujoco>"""


def _robot() -> str:
    shell = f'group="{ROBOT_GROUP}" rgba=".95 .95 1 1"'
    return f"""<body name="robot" pos="-.15 0 0"><joint name="robot_turn" axis="0 0 1"/>
      <geom type="cylinder" size=".24 .12" pos="0 0 .12" {shell}/><geom fromto="0 0 .3 0 0 1.05" size=".14" {shell}/>
      <geom fromto="0 .2 1.1 0 .24 .65" size=".04" {shell}/>
      <body pos="0 0 1.35"><joint name="robot_head" axis="0 0 1"/><geom type="sphere" size=".13" {shell}/>
        <geom fromto=".1 -.07 0 .1 .07 0" size=".05" group="{ROBOT_GROUP}" rgba=".48 .42 .94 1"/></body>
      <body pos="0 -.2 1.1"><joint name="robot_arm"/><joint name="robot_swing" axis="1 0 0"/>
        <geom fromto="0 0 0 0 -.04 -.55" size=".04" {shell}/></body></body>"""


def _person(n: int) -> str:
    sides = (("left", 1), ("right", -1))
    face = "".join(
        f'<site name="{n}{side}_eye" pos=".1 {0.035 * y} .16"/><site name="{n}{side}_ear" pos="0 {0.085 * y} .14"/>'
        for side, y in sides
    )
    return f"""<body name="{n}" pos="0 0 -9"><freejoint name="{n}root"/>
      <geom name="{n}trousers" type="ellipsoid" size=".11 .17 .1"/>
      <body><joint name="{n}twist" axis="0 0 1"/>
        <geom name="{n}top" type="ellipsoid" size=".125 .2 .34" pos="0 0 .25"/>
        <geom name="{n}top_shoulders" fromto="0 -.15 .46 0 .15 .46" size=".07"/>
        <body pos="0 0 .53"><joint name="{n}turn" axis="0 0 1"/><joint name="{n}nod" axis="0 1 0"/>
          <geom name="{n}skin" type="sphere" size=".105" pos=".02 0 .13"/>
          <geom type="sphere" size=".118" pos="-.015 0 .155" rgba=".1 .07 .05 1"/>
          <site name="{n}nose" pos=".125 0 .125"/>{face}</body>
        {"".join(_arm(n, *side) for side in sides)}</body>
      {"".join(_leg(n, *side) for side in sides)}</body>"""


def _arm(n: int, side: str, y: int) -> str:
    phone = f'<geom name="{n}phone" type="box" size=".012 .07 .1" pos="0 0 -.36" rgba="1 1 1 1"/>' if y < 0 else ""
    return f"""<body pos="0 {0.21 * y} .47"><joint name="{n}{side}_arm"/><site name="{n}{side}_shoulder"/>
      <geom name="{n}top_{side}" fromto="0 0 0 0 {0.02 * y} -.29" size=".05"/>
      <body pos="0 {0.02 * y} -.29"><joint name="{n}{side}_forearm" axis="0 -1 {-0.45 * y}"/>
        <site name="{n}{side}_elbow"/><site name="{n}{side}_wrist" pos="0 0 -.26"/>
        <geom name="{n}skin_{side}" fromto="0 0 0 0 0 -.3" size=".04"/>{phone}</body></body>"""


def _leg(n: int, side: str, y: int) -> str:
    return f"""<body pos="0 {0.1 * y} 0"><joint name="{n}{side}_leg"/><site name="{n}{side}_hip"/>
      <geom name="{n}trousers_{side}" fromto="0 0 0 0 0 -.44" size=".08"/>
      <body pos="0 0 -.44"><joint name="{n}{side}_shin" axis="0 1 0"/>
        <site name="{n}{side}_knee"/><site name="{n}{side}_ankle" pos="0 0 -.42"/>
        <geom name="{n}trousers_{side}_shin" fromto="0 0 0 0 0 -.42" size=".06"/></body></body>"""

"""Pictures of a MuJoCo world, with no screen."""

import os
import sys
from importlib import import_module
from typing import Any

import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.errors import MissingExtraError
from tutee.extras import needs

NO_OPENGL = (
    "OpenGL is missing: on Debian or Ubuntu run `sudo apt install libosmesa6`, on Fedora"
    " `sudo dnf install mesa-libOSMesa`, or set MUJOCO_GL to egl or glfw"
)
MOST_GEOMS = 1000


def import_mujoco() -> Any:
    """With `MUJOCO_GL` set, importing it loads OpenGL already."""
    try:
        with needs("sim"):
            return import_module("mujoco")
    except (AttributeError, OSError, RuntimeError) as error:
        raise MissingExtraError(f"{NO_OPENGL} ({error})") from None


class Renderer:
    """Draws in software on Linux, unless `MUJOCO_GL` chooses another way. Use it on the thread that made it.

    The model's `offwidth` and `offheight` must be at least the size that is asked for.
    """

    def __init__(self, model: Any, width: int, height: int) -> None:
        self._mujoco = mujoco = import_mujoco()
        headless = sys.platform == "linux" and not os.environ.get("MUJOCO_GL")
        try:
            self._gl = (import_module("mujoco.osmesa") if headless else mujoco).GLContext(width, height)
            self._gl.make_current()
            self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        except Exception as error:  # PyOpenGL reports a missing library as any of several errors.
            raise MissingExtraError(f"{NO_OPENGL} ({type(error).__name__})") from None
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._model, self._viewport = model, mujoco.MjrRect(0, 0, width, height)
        self._scene = mujoco.MjvScene(model, MOST_GEOMS)

    def shot(self, data: Any, camera: str, hidden: tuple[int, ...] = ()) -> tuple[Pixels, Floats]:
        """RGB and depth in metres, from one pass, without sites or the geoms of the `hidden` groups."""
        mujoco, model = self._mujoco, self._model
        view, options = mujoco.MjvCamera(), mujoco.MjvOption()
        view.type, view.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, model.camera(camera).id
        options.sitegroup[:], options.geomgroup[list(hidden)] = 0, 0
        mujoco.mjv_updateScene(model, data, options, None, view, mujoco.mjtCatBit.mjCAT_ALL, self._scene)
        shape = (self._viewport.height, self._viewport.width)
        rgb, buffer = np.empty((*shape, 3), np.uint8), np.empty(shape, np.float32)
        self._gl.make_current()
        mujoco.mjr_render(self._viewport, self._scene, self._context)
        mujoco.mjr_readPixels(rgb, buffer, self._viewport, self._context)
        near, far = model.vis.map.znear * model.stat.extent, model.vis.map.zfar * model.stat.extent
        return rgb[::-1].copy(), (near / (1 - buffer[::-1] * (1 - near / far))).astype(np.float32)

    def close(self) -> None:
        self._gl.make_current()
        self._context.free()
        self._gl.free()

"""Starting and stopping the node."""

import contextlib
import signal
import threading
from collections.abc import Callable, Sequence

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from tutee.errors import BadInputError
from tutee.robot import Tutee
from tutee.ros.assembly import Assembly
from tutee.ros.link import Link
from tutee.ros.parameters import Parameters

Opener = Callable[[Parameters], Tutee]


def run(
    arguments: Sequence[str], opener: Opener, beside: Callable[[Assembly], Callable[[], object]] | None = None
) -> None:
    """Until it is interrupted. `arguments` are ROS's own. What `beside` returns has the main thread meanwhile."""
    try:
        rclpy.init(args=["tutee", *arguments], signal_handler_options=SignalHandlerOptions.NO)
        node = Node("tutee")
    except Exception as error:  # rclpy's errors share no base.
        raise BadInputError(f"ROS does not start: {' '.join(str(error).split())}") from error
    stopping = threading.Event()
    with contextlib.ExitStack() as stack:
        stack.callback(rclpy.shutdown)
        stack.callback(node.destroy_node)
        parameters, executor = Parameters.declared(node), SingleThreadedExecutor()
        executor.add_node(node)
        robot = stack.enter_context(opener(parameters))
        stack.callback((assembly := Assembly(Link(node, robot, parameters))).close)
        assembly.apply(parameters)
        main = beside(assembly) if beside else lambda: _wait(stopping)

        def spin() -> None:
            while not stopping.is_set():
                assembly.link.guarded(executor.spin_once)

        (spinning := threading.Thread(target=spin, daemon=True)).start()
        stack.callback(spinning.join)
        stack.callback(executor.wake)
        stack.callback(stopping.set)
        stack.callback(signal.signal, signal.SIGINT, signal.SIG_IGN)  # `ros2 launch` passes on the terminal's Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            main()


def _wait(stopping: threading.Event) -> None:
    while not stopping.wait(0.5):  # Windows cannot interrupt an endless wait.
        pass

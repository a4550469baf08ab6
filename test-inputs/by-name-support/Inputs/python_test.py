"""Runs tex2obj.py against the fake PyCUDA and the fake driver."""

import unittest
from types import SimpleNamespace
from typing import Any

import pycuda.driver as cuda
import tex2obj

fake = cuda.fake
PLAIN = ", modes 111, filter 0, flags 0"
FILTERED = ", modes 111, filter 1, flags 0"


class ModuleTest(unittest.TestCase):
    def setUp(self) -> None:
        self.module: Any = tex2obj.Module(cuda.Module())
        self.image = self.module.get_texref("image")
        self.fetch = self.module.get_function("image")

    def tearDown(self) -> None:
        del self.module, self.image, self.fetch
        self.assertEqual(fake.fakeLiveObjects(), 0)

    def test_lookups_tell_kinds(self) -> None:
        self.assertIs(self.module.get_texref("image"), self.image)
        for name in "canvas", "pointer", "absent":
            self.assertRaises(cuda.LogicError, self.module.get_texref, name)
        self.assertRaises(cuda.LogicError, self.module.get_surfref, "image")
        self.assertEqual(self.fetch(), "nothing")
        self.assertEqual((self.module.get_global("pointer")[1], self.fetch.num_regs), (8, 12))

    def test_linear_memory_starts_aligned(self) -> None:
        self.assertRaises(cuda.LogicError, self.image.set_address, 520, 16)
        self.assertEqual(self.image.set_address(1032, 16, allow_offset=True), 8)
        self.assertEqual(self.fetch(), "address 1024, format 32x1, size 24" + PLAIN)
        self.image.set_format(0x10, 4)
        self.image.set_flags(1)
        self.image.set_address_mode(2, 3)
        expected = "address 1024, format 16x4, size 24, modes 113, filter 0, flags 1"
        self.assertEqual(self.fetch(), expected)
        self.assertEqual((self.image.get_address(), self.image.get_flags()), (1024, 1))
        self.assertEqual(self.image.get_format(), ("HALF", 4))
        self.assertEqual(self.image.get_address_mode(2), "BORDER")
        self.assertEqual(self.image.get_filter_mode(), "POINT")

    def test_a_failed_bind_keeps_the_earlier_one(self) -> None:
        shape = SimpleNamespace(width=8, height=3, format=0x10, num_channels=2)
        self.image.set_address_2d(512, shape, 32)
        self.assertRaises(cuda.LogicError, self.image.set_address_2d, 520, shape, 32)
        self.assertRaises(cuda.LogicError, self.image.set_address_2d, 1024, shape, 16)
        fake.fakeFailNextCreation()
        self.assertRaises(cuda.MemoryError, self.image.set_array, cuda.Array(1))
        self.assertEqual(self.fetch(), "address 512, format 16x2, size 8x3/32" + PLAIN)

    def test_bad_settings_raise(self) -> None:
        self.assertRaises(cuda.LogicError, self.image.set_format, 0x20, 3)
        self.assertRaises(cuda.LogicError, self.image.set_address_mode, 3, 0)
        self.assertRaises(cuda.LogicError, self.image.set_flags, 64)
        self.assertRaises(cuda.LogicError, self.image.get_array)
        self.image.set_array(cuda.Array(1))
        self.image.set_format(0x20, 1)
        self.assertRaises(cuda.LogicError, self.fetch)

    def test_every_launch_updates(self) -> None:
        prepared = self.fetch.prepare("P", texrefs=[self.image])
        self.assertEqual(prepared.arg_format, "P")
        launches = [prepared.prepared_call, prepared.prepared_async_call]
        launches += [prepared.prepared_timed_call, lambda: self.fetch(texrefs=[self.image])]
        for content, launch in enumerate(launches, 1):
            self.image.set_array(cuda.Array(content))
            self.assertEqual(launch(), f"array {content}" + PLAIN)

    def test_waits_only_for_a_new_object(self) -> None:
        self.image.set_address(512, 16)
        self.fetch()
        waits, creations = fake.fakeWaits(), fake.fakeCreations()
        self.image.set_address(512, 16)
        self.image.set_filter_mode(1)
        self.image.set_filter_mode(0)
        self.fetch()
        self.assertEqual((fake.fakeWaits(), fake.fakeCreations()), (waits, creations))
        self.image.set_filter_mode(1)
        self.fetch()
        self.assertEqual((fake.fakeWaits(), fake.fakeCreations()), (waits + 1, creations + 1))

    def test_an_array_handle_comes_back(self) -> None:
        first = cuda.Array(1)
        self.image.set_array(first)
        self.assertIs(self.image.get_array(), first)
        self.fetch()
        first.free()
        second = cuda.Array(2)
        self.assertEqual(second.handle, first.handle)
        self.image.set_array(second)
        self.assertEqual(self.fetch(), "array 2" + PLAIN)
        second.free()
        self.image.set_filter_mode(1)
        self.assertEqual(self.fetch(), "nothing")
        self.image.set_array(cuda.Array(3))
        self.assertEqual(self.fetch(), "array 3" + FILTERED)

    def test_surfaces_need_writable_arrays(self) -> None:
        canvas = self.module.get_surfref("canvas")
        canvas.set_array(cuda.Array(2, flags=2))
        self.assertRaises(cuda.LogicError, canvas.set_array, cuda.Array(1))
        self.assertEqual(self.module.get_function("canvas")(), "array 2, surface")

    def test_modules_share_nothing(self) -> None:
        other = tex2obj.Module(cuda.Module())
        self.image.set_array(cuda.Array(1))
        other.get_texref("image").set_array(cuda.Array(2))
        fetch = other.get_function("image")
        del other
        self.assertEqual((fetch(), self.fetch()), ("array 2" + PLAIN, "array 1" + PLAIN))

    def test_rebinding_is_bounded(self) -> None:
        for step in range(1, 300):
            self.image.set_address(512 * step, 4)
            if step % 50 == 0:
                self.fetch()
            self.assertLessEqual(fake.fakeLiveObjects(), 2)

    def test_a_dead_context_is_left_alone(self) -> None:
        self.image.set_address(512, 4)
        self.fetch()
        fake.fakeReset()  # The driver aborts if tearDown then destroys the object.


if __name__ == "__main__":
    unittest.main()

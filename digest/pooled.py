"""What a worker's process imports first. It is a fresh interpreter, in which Django is not set up."""

from importlib import import_module

import django

django.setup()
import_module("digest.workers")
import_module("digest.tasks")

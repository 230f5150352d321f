"""The Svodka web application: a Django project and its one app."""

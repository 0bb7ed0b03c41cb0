"""Alembic runs this file to migrate the connection that `upgrade` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()

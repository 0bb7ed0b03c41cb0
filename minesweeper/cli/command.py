"""Click's commands, which also take any unambiguous start of a flag: `--data` for `--database`."""

import click


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args.copy())
        except click.NoSuchOption as error:
            start = error.option_name
            flags = [flag for param in self.get_params(ctx) for flag in param.opts]
            meant = [flag for flag in flags if flag.startswith(start)]
            given = [arg.partition("=")[0] for arg in args]
            if len(meant) != 1 or start not in given:
                raise
        at = given.index(start)
        spelt_out = meant[0] + args[at].removeprefix(start)
        return self.parse_args(ctx, [*args[:at], spelt_out, *args[at + 1 :]])


class Group(Command, click.Group):
    pass

"""Prints a measured figure beside its target."""


def at_least(name, figure, bar, unit=""):
    print(f"{name}: {figure:.4g}{unit} (at least {bar:g}{unit}: {'met' if figure >= bar else 'MISSED'})", flush=True)


def at_most(name, figure, bar, unit=""):
    print(f"{name}: {figure:.4g}{unit} (at most {bar:g}{unit}: {'met' if figure <= bar else 'MISSED'})", flush=True)

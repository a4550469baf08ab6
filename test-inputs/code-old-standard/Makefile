# Once -std=c++98.
FLAGS = -std=c++03

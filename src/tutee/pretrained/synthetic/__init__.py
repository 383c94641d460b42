"""Random rendered scenes of people, hands and things, with the class of every pixel. They train the segmenter.

The renders are crude. That is enough, because DINOv2 gives a rendered hand much the same features as a real one.
"""

# Even a title here ranks below a mention in the chapter.
search:
  boost: 0.0003
